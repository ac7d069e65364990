//! What a service's spans say of the service.

use opentelemetry::KeyValue;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::resource::TelemetryResourceDetector;

use super::variables::Variables;

const SERVICE_NAME: &str = "service.name";

/// `program` is the service's name unless a variable sets one.
pub fn read(variables: &mut Variables, program: String) -> Resource {
    // The SDK's own detector does not decode percent signs.
    let mut attributes = variables.pairs(&["OTEL_RESOURCE_ATTRIBUTES"], |key, value| {
        Some(KeyValue::new(key.to_owned(), value.to_owned()))
    });
    attributes.retain(|attribute| *attribute != KeyValue::new(SERVICE_NAME, ""));
    let name = variables.get(&["OTEL_SERVICE_NAME"]);
    Resource::builder_empty()
        .with_detector(Box::new(TelemetryResourceDetector))
        .with_service_name(program)
        .with_attributes(attributes)
        .with_attributes(name.map(|(_, name)| KeyValue::new(SERVICE_NAME, name)))
        .build()
}
