# Two replicas of each service behind Envoy, and Postgres. No secret has a default.
name: teban

x-program: &program
  image: ${TEBAN_IMAGE:-teban}
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # This must exceed the drain period plus the grace period.
  stop_grace_period: 20s
  deploy: {replicas: 2}

x-settings: &settings
  TEBAN_SERVICE_SECRET: ${TEBAN_SERVICE_SECRET:?set it to 16 random characters or more}
  # Long enough for Envoy's health checks to notice that a replica is stopping.
  TEBAN_DRAIN_SECONDS: "3"
  TEBAN_METRICS_LISTEN: 0.0.0.0:9090

services:
  envoy:
    image: envoyproxy/envoy:distroless-v1.40.2
    command: [--config-path, /etc/envoy/envoy.yaml]
    volumes: ["./envoy.yaml:/etc/envoy/envoy.yaml:ro"]
    ports: ["${TEBAN_PUBLISH:-127.0.0.1:7700}:7700"]
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped

  gateway:
    <<: *program
    command: [teban-gateway]
    environment:
      <<: *settings
      TEBAN_JWT_SECRET: ${TEBAN_JWT_SECRET:?set it to the key that signs tokens}
      TEBAN_RULES_URL: http://envoy:7701
      TEBAN_HISTORY_URL: http://envoy:7702
      TEBAN_SIMULATION_URL: http://envoy:7703

  rules:
    <<: *program
    command: [teban-rules]
    environment: *settings

  history:
    <<: *program
    command: [teban-history]
    environment:
      <<: *settings
      TEBAN_DATABASE_URL: postgres://teban:${POSTGRES_PASSWORD:?set it to random letters and digits}@postgres/teban
    networks: [default, database]
    depends_on:
      postgres: {condition: service_healthy}

  simulation:
    <<: *program
    command: [teban-simulation]
    environment: *settings

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: teban
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to random letters and digits}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]
    restart: unless-stopped
    healthcheck:
      # Check over TCP, because the temporary server that initialises the database answers on the Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, teban]
      interval: 2s
      retries: 30

networks:
  database: {internal: true}

volumes:
  postgres:
