import {
  type DescMessage,
  type MessageInitShape,
  type MessageShape,
  create,
  fromBinary,
  toBinary,
} from "@bufbuild/protobuf";
import { Code } from "@connectrpc/connect";

import { TebanError } from "./error.js";

/** Copies a request, and fills in its `requestId` and `entropy`. Every attempt sends this copy. */
export function prepare<Schema extends DescMessage>(schema: Schema, init: MessageInitShape<Schema>): MessageShape<Schema> {
  let request: MessageShape<Schema>;
  try {
    // Encoding it now reports a wrong value at once. Later it would look like a broken connection.
    request = fromBinary(schema, toBinary(schema, create(schema, init)));
  } catch (cause) {
    throw new TebanError(Code.InvalidArgument, "MALFORMED_MESSAGE", `${schema.name} is invalid: ${String(cause)}`, {
      cause,
    });
  }
  const fields = request as { requestId?: string; entropy?: string };
  if (fields.requestId === "") {
    fields.requestId = randomHex();
    // A caller who brings an id may repeat the call, and a repeat must be the same request.
    if (fields.entropy === "") fields.entropy = randomHex();
  }
  return request;
}

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
function randomHex(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
