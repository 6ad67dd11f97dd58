# Start this with deploy/up, which writes the secrets to .env. See docs/hosting.md.
name: casewright

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 50m }

x-service: &service
  <<: *confined
  image: ${CASEWRIGHT_IMAGE:-casewright:local}
  pull_policy: never
  user: "10001:10001"
  networks: [broker]
  # Longer than a service takes to finish the requests that it holds.
  stop_grace_period: 40s

x-often: &often
  interval: 15s
  timeout: 10s
  retries: 3
  start_period: 60s

# A variable with no value here is passed on from .env, if it is there.
x-logs: &logs
  CASEWRIGHT_LOG_LEVEL:
  CASEWRIGHT_LOG_REQUESTS:
  CASEWRIGHT_LOG_EXCEPTION_TEXT:
  CASEWRIGHT_METRICS_HOST:
  CASEWRIGHT_METRICS_PORT:

x-mcp-url: &mcp-url
  CASEWRIGHT_MCP_URL: ${CASEWRIGHT_MCP_URL:-http://127.0.0.1:${MCP_PORT:-8081}/mcp}

x-database: &database
  CASEWRIGHT_DATABASE: postgresql://casewright:${DATABASE_PASSWORD:?run deploy/up}@postgres/casewright
  CASEWRIGHT_STORE: ${CASEWRIGHT_STORE:-/files}
  CASEWRIGHT_STORE_ENDPOINT:
  CASEWRIGHT_STORE_REGION:
  CASEWRIGHT_STORE_ACCESS_KEY:
  CASEWRIGHT_STORE_SECRET_KEY:

services:
  web:
    <<: *service
    # The other services use the image that this one builds.
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args: [PYTHON_IMAGE, FONTS]
    command: [service, web]
    environment:
      <<: [*logs, *mcp-url]
      CASEWRIGHT_NATS: nats://web:${NATS_PASSWORD_WEB:?run deploy/up}@nats:4222
      CASEWRIGHT_HOST: 0.0.0.0
      # A proxy on the host reaches the container from the network's gateway.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-${PUBLIC_NETWORK:-172.29.84}.1}
    networks: [broker, public]
    ports: ["${LISTEN_ADDRESS:-127.0.0.1}:${WEB_PORT:-8080}:8080"]
    healthcheck:
      <<: *often
      test: [CMD, casewright, service, web, --check]

  mcp-gateway:
    <<: *service
    command: [service, mcp-gateway]
    environment:
      <<: [*logs, *mcp-url]
      CASEWRIGHT_NATS: nats://mcp-gateway:${NATS_PASSWORD_MCP_GATEWAY:?run deploy/up}@nats:4222
      CASEWRIGHT_HOST: 0.0.0.0
      CASEWRIGHT_MCP_HOSTS:
      CASEWRIGHT_OIDC_ISSUER:
      CASEWRIGHT_MCP_READ_SCOPE:
      CASEWRIGHT_MCP_DRAFT_SCOPE:
    networks: [broker, public]
    ports: ["${LISTEN_ADDRESS:-127.0.0.1}:${MCP_PORT:-8081}:8081"]
    healthcheck:
      <<: *often
      test: [CMD, casewright, service, mcp-gateway, --check]

  apply-gate:
    <<: *service
    command: [service, apply-gate]
    environment:
      <<: *logs
      CASEWRIGHT_NATS: nats://apply-gate:${NATS_PASSWORD_APPLY_GATE:?run deploy/up}@nats:4222
    volumes: ["signing-key:/data"]
    healthcheck:
      <<: *often
      test: [CMD, casewright, service, apply-gate, --check]

  sccg-review:
    <<: *service
    command: [service, sccg-review]
    environment:
      <<: *logs
      CASEWRIGHT_NATS: nats://sccg-review:${NATS_PASSWORD_SCCG_REVIEW:?run deploy/up}@nats:4222
      CASEWRIGHT_REVIEW_CONCURRENCY:
      CASEWRIGHT_REVIEW_LEASE_SECONDS:
    healthcheck:
      <<: *often
      test: [CMD, casewright, service, sccg-review, --check]

  ai-provider:
    <<: *service
    command: [service, ai-provider]
    environment:
      <<: *logs
      CASEWRIGHT_NATS: nats://ai-provider:${NATS_PASSWORD_AI_PROVIDER:?run deploy/up}@nats:4222
      CASEWRIGHT_AI_PROVIDER:
      CASEWRIGHT_AI_MODEL:
      CASEWRIGHT_AI_BASE_URL:
      CASEWRIGHT_AI_API_KEY:
      CASEWRIGHT_AI_TIMEOUT_SECONDS:
      CASEWRIGHT_AI_MAX_TOKENS:
    networks: [broker, outbound]
    healthcheck:
      <<: *often
      test: [CMD, casewright, service, ai-provider, --check]

  model-owner:
    <<: *service
    command: [service, model-owner]
    environment:
      <<: [*logs, *mcp-url, *database]
      CASEWRIGHT_NATS: nats://model-owner:${NATS_PASSWORD_MODEL_OWNER:?run deploy/up}@nats:4222
      CASEWRIGHT_ADMIN_PASSWORD: ${CASEWRIGHT_ADMIN_PASSWORD:?run deploy/up}
      CASEWRIGHT_RATE_LIMIT:
      CASEWRIGHT_MAX_TOKEN_DAYS:
      CASEWRIGHT_PASSWORD_SIGN_IN:
      CASEWRIGHT_PUBLIC_URL:
      CASEWRIGHT_OIDC_ISSUER:
      CASEWRIGHT_OIDC_CLIENT_ID:
      CASEWRIGHT_OIDC_CLIENT_SECRET:
      CASEWRIGHT_OIDC_NAME:
      CASEWRIGHT_OIDC_SCOPES:
      CASEWRIGHT_OIDC_USERNAME_CLAIM:
      CASEWRIGHT_OIDC_SUBJECT_CLAIM:
      CASEWRIGHT_OIDC_LAPSE_DAYS:
      CASEWRIGHT_MCP_AUDIENCE:
      CASEWRIGHT_MCP_SUBJECT_CLAIM:
      CASEWRIGHT_MCP_READ_SCOPE:
      CASEWRIGHT_MCP_DRAFT_SCOPE:
      CASEWRIGHT_OIDC_GROUPS_CLAIM:
      CASEWRIGHT_OIDC_USER_GROUP:
      CASEWRIGHT_OIDC_ADMIN_GROUP:
      CASEWRIGHT_SMTP:
      CASEWRIGHT_MAIL_FROM:
      CASEWRIGHT_MAIL_CASE_TEXT:
      CASEWRIGHT_WEBHOOK_HOSTS:
      # Only for scratch files: all that lasts is in the database and the store.
      CASEWRIGHT_DATA: /tmp
    # Outbound, to reach the issuer of single sign-on, a bucket, a mail server and webhooks.
    networks: [broker, database, outbound]
    volumes: ["files:/files"]
    healthcheck:
      <<: *often
      test: [CMD, casewright, service, model-owner, --check]

  materializer:
    <<: *service
    command: [service, materializer]
    environment:
      <<: *logs
      CASEWRIGHT_NATS: nats://materializer:${NATS_PASSWORD_MATERIALIZER:?run deploy/up}@nats:4222
      CASEWRIGHT_REDIS: redis://:${REDIS_PASSWORD:?run deploy/up}@redis:6379/0
      CASEWRIGHT_REDIS_TTL_SECONDS:
      CASEWRIGHT_REDIS_MEGABYTES:
      CASEWRIGHT_CACHE_ELEMENTS:
      CASEWRIGHT_WORKERS:
    networks: [broker, cache]
    healthcheck:
      <<: *often
      test: [CMD, casewright, service, materializer, --check]

  # For backup and restore, which need the database, the files and the key together.
  # `up` does not start it.
  maintenance:
    <<: *service
    profiles: [maintenance]
    command: [--help]
    restart: "no"
    # A backup goes to standard output, and must not be kept as a log.
    logging: { driver: none }
    environment: *database
    networks: [database, outbound]
    volumes: ["signing-key:/data", "files:/files"]

  nats:
    <<: *confined
    image: ${NATS_IMAGE:-nats:2-alpine}
    user: "10002:10002"
    entrypoint: [nats-server, --config, /etc/casewright/nats.conf]
    environment:
      NATS_PASSWORD_WEB:
      NATS_PASSWORD_MCP_GATEWAY:
      NATS_PASSWORD_APPLY_GATE:
      NATS_PASSWORD_SCCG_REVIEW:
      NATS_PASSWORD_AI_PROVIDER:
      NATS_PASSWORD_MODEL_OWNER:
      NATS_PASSWORD_MATERIALIZER:
    networks: [broker]
    volumes: ["./deploy/nats.conf:/etc/casewright/nats.conf:ro,z"]
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  redis:
    <<: *confined
    image: ${REDIS_IMAGE:-redis:7-bookworm}
    user: "10003:10003"
    # The password goes in by standard input, since anyone on the host can read a command line.
    entrypoint:
      - sh
      - -c
      - |
        exec redis-server - <<CONFIG
        requirepass "$$REDISCLI_AUTH"
        maxmemory ${REDIS_MEMORY:-512mb}
        maxmemory-policy allkeys-lru
        save ""
        CONFIG
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run deploy/up}
    networks: [cache]
    healthcheck:
      <<: *often
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]

  postgres:
    <<: *confined
    image: ${POSTGRES_IMAGE:-postgres:15-bookworm}
    user: postgres
    entrypoint: [sh, /etc/casewright/start-postgres]
    environment:
      PGDATA: /var/lib/postgresql/data/casewright
      DATABASE_PASSWORD:
    networks: [database]
    tmpfs: [/tmp, "/run/postgresql:mode=1777"]
    volumes:
      - database:/var/lib/postgresql/data
      - ./deploy/start-postgres:/etc/casewright/start-postgres:ro,z
    # At SIGTERM it would wait for every client to leave.
    stop_signal: SIGINT
    stop_grace_period: 60s
    healthcheck:
      <<: *often
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1]

networks:
  public:
    # Pinned, or the gateway would have another address each time that the network is made.
    ipam:
      config:
        - subnet: ${PUBLIC_NETWORK:-172.29.84}.0/24
          gateway: ${PUBLIC_NETWORK:-172.29.84}.1
  outbound:
  broker: { internal: true }
  cache: { internal: true }
  database: { internal: true }

volumes:
  database:
  files:
  signing-key:
