# A stand-in for the Gateway API's definition. It admits only the fields that the chart uses.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: grpcroutes.gateway.networking.k8s.io}
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: {kind: GRPCRoute, plural: grpcroutes}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                parentRefs: &references
                  type: array
                  items:
                    type: object
                    required: [name, port]
                    properties:
                      group: {type: string}
                      kind: {type: string}
                      name: {type: string}
                      port: {type: integer}
                rules:
                  type: array
                  maxItems: 16
                  items:
                    type: object
                    properties:
                      backendRefs: *references
                      matches:
                        type: array
                        maxItems: 8
                        items:
                          type: object
                          properties:
                            method:
                              type: object
                              properties: {service: {type: string}, method: {type: string}}
