"""A client that knows the API only through reflection, and speaks it as JSON."""

import subprocess
from contextlib import closing

import grpc
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.message_factory import GetMessageClass
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)


class Gateway:
    def __init__(self, address, folder):
        self.folder = folder
        self.channel = grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)])
        reflection = ProtoReflectionDescriptorDatabase(self.channel)
        self.pool = DescriptorPool(reflection)
        services = map(self.pool.FindServiceByName, reflection.get_services())
        self.methods = [method for service in services for method in service.methods]

    def teban(self, *arguments):
        command = ["teban", *arguments, "--data-dir", self.folder / "data"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def token(self, player, *scopes):
        return self.teban("token", player, *(f"--scope={scope}" for scope in scopes)).stdout.strip()

    def log(self):
        return (self.folder / "log").read_text()

    def call(self, token, name, **request):
        """The answer to a unary call, or the first message of a stream."""
        [method] = [method for method in self.methods if method.name == name]
        with closing(self.messages(token, method, request)) as messages:
            return next(messages)

    def messages(self, token, method, request):
        asked, answered = map(GetMessageClass, (method.input_type, method.output_type))
        path = f"/{method.containing_service.full_name}/{method.name}"
        call = self.channel.unary_stream(path, asked.SerializeToString, answered.FromString)
        metadata = [("authorization", f"Bearer {token}")]
        stream = call(ParseDict(request, asked()), metadata=metadata, timeout=120)
        try:
            for message in stream:
                yield MessageToDict(
                    message,
                    preserving_proto_field_name=True,
                    always_print_fields_with_no_presence=True,
                )
        finally:
            stream.cancel()
