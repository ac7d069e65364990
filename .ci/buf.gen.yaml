# The declarations that web/types.d.ts builds on. Only tsc reads them.
version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: .ci/generated
    opt: [target=dts, json_types=true]
