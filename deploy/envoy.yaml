# Balances each call over the replicas that DNS returns. Port 7700 is for clients; the gateway
# reaches the other services through 7701 to 7703, which must stay private.
static_resources:
  listeners:
    - name: gateway
      address: {socket_address: {address: 0.0.0.0, port_value: 7700}}
      filter_chains:
        - filters:
            - name: http
              typed_config:
                "@type": &http type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                stat_prefix: gateway
                use_remote_address: true
                request_headers_timeout: 10s
                http2_protocol_options: &downstream
                  # One connection from a user's server may carry all of its players' watches. Envoy's default is 1,024.
                  max_concurrent_streams: 20000
                  # Streams have no time-out, so keepalive pings detect clients that have gone.
                  connection_keepalive: {interval: 30s, timeout: 20s}
                http_filters: &router
                  - name: router
                    typed_config: {"@type": type.googleapis.com/envoy.extensions.filters.http.router.v3.Router}
                route_config:
                  virtual_hosts:
                    - name: gateway
                      domains: ["*"]
                      # A client's write may have no request id, so retry only calls that never reached a gateway.
                      retry_policy:
                        retry_on: connect-failure,refused-stream,reset-before-request
                        num_retries: 2
                        retry_host_predicate: &elsewhere
                          - name: previous_hosts
                            typed_config: {"@type": type.googleapis.com/envoy.extensions.retry.host.previous_hosts.v3.PreviousHostsPredicate}
                        host_selection_retry_max_attempts: 3
                      routes:
                        - match: &streams {safe_regex: {regex: '/[^/]+/(Watch[^/]*|FindMatch|ReadFeed|Attend|Tunnel)|/[^/]+\.SimulationService/[^/]+'}}
                          route: {cluster: gateway, timeout: 0s, idle_timeout: 0s}
                        - match: {prefix: /}
                          route: {cluster: gateway, timeout: 60s}

    - name: rules
      address: {socket_address: {address: 0.0.0.0, port_value: 7701}}
      filter_chains:
        - filters:
            - name: http
              typed_config:
                "@type": *http
                stat_prefix: rules
                http2_protocol_options: *downstream
                http_filters: *router
                route_config:
                  virtual_hosts:
                    - name: rules
                      domains: ["*"]
                      # The gateway's own calls are all safe to retry.
                      retry_policy: &repeat
                        retry_on: connect-failure,refused-stream,reset,unavailable
                        num_retries: 2
                        retry_host_predicate: *elsewhere
                        host_selection_retry_max_attempts: 3
                      routes:
                        - match: *streams
                          route: {cluster: rules, timeout: 0s, idle_timeout: 0s}
                        - match: {prefix: /}
                          route: {cluster: rules, timeout: 60s}

    - name: history
      address: {socket_address: {address: 0.0.0.0, port_value: 7702}}
      filter_chains:
        - filters:
            - name: http
              typed_config:
                "@type": *http
                stat_prefix: history
                http2_protocol_options: *downstream
                http_filters: *router
                route_config:
                  virtual_hosts:
                    - name: history
                      domains: ["*"]
                      retry_policy: *repeat
                      routes:
                        - match: *streams
                          route: {cluster: history, timeout: 0s, idle_timeout: 0s}
                        - match: {prefix: /}
                          route: {cluster: history, timeout: 60s}

    - name: simulation
      address: {socket_address: {address: 0.0.0.0, port_value: 7703}}
      filter_chains:
        - filters:
            - name: http
              typed_config:
                "@type": *http
                stat_prefix: simulation
                http2_protocol_options: *downstream
                http_filters: *router
                route_config:
                  virtual_hosts:
                    - name: simulation
                      domains: ["*"]
                      retry_policy: *repeat
                      routes:
                        - match: *streams
                          route: {cluster: simulation, timeout: 0s, idle_timeout: 0s}
                        - match: {prefix: /}
                          route: {cluster: simulation, timeout: 60s}

  clusters:
    - name: gateway
      load_assignment:
        cluster_name: gateway
        endpoints:
          - lb_endpoints:
              - endpoint: {address: {socket_address: {address: gateway, port_value: 7700}}}
      connect_timeout: 1s
      lb_policy: LEAST_REQUEST
      cluster_type: &dns
        name: envoy.cluster.dns
        typed_config:
          "@type": type.googleapis.com/envoy.extensions.clusters.dns.v3.DnsCluster
          dns_lookup_family: V4_ONLY
          dns_refresh_rate: 1s
      health_checks: &health
        - grpc_health_check: {}
          interval: 1s
          # An idle cluster would otherwise be checked once a minute, and miss a drain.
          no_traffic_interval: 1s
          timeout: 2s
          healthy_threshold: 1
          unhealthy_threshold: 2
      # The services set their own limits. Envoy's defaults allow only 1,024 streams and 3 retries at once.
      circuit_breakers: &breakers
        thresholds: [{max_requests: 100000, max_pending_requests: 10000, max_retries: 1000}]
      typed_extension_protocol_options: &http2
        envoy.extensions.upstreams.http.v3.HttpProtocolOptions:
          "@type": type.googleapis.com/envoy.extensions.upstreams.http.v3.HttpProtocolOptions
          explicit_http_config:
            http2_protocol_options:
              connection_keepalive: {interval: 10s, timeout: 5s}

    - name: rules
      load_assignment:
        cluster_name: rules
        endpoints:
          - lb_endpoints:
              - endpoint: {address: {socket_address: {address: rules, port_value: 7701}}}
      connect_timeout: 1s
      lb_policy: LEAST_REQUEST
      cluster_type: *dns
      health_checks: *health
      circuit_breakers: *breakers
      typed_extension_protocol_options: *http2

    - name: history
      load_assignment:
        cluster_name: history
        endpoints:
          - lb_endpoints:
              - endpoint: {address: {socket_address: {address: history, port_value: 7702}}}
      connect_timeout: 1s
      lb_policy: LEAST_REQUEST
      cluster_type: *dns
      health_checks: *health
      circuit_breakers: *breakers
      typed_extension_protocol_options: *http2

    - name: simulation
      load_assignment:
        cluster_name: simulation
        endpoints:
          - lb_endpoints:
              - endpoint: {address: {socket_address: {address: simulation, port_value: 7703}}}
      connect_timeout: 1s
      lb_policy: LEAST_REQUEST
      cluster_type: *dns
      health_checks: *health
      circuit_breakers: *breakers
      typed_extension_protocol_options: *http2
