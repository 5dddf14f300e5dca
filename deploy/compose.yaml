# Every app in its own container, on one machine. From the root of the repository:
#   printf 'LEYLINE_OPERATOR_KEY=%s\nPOSTGRES_PASSWORD=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) > deploy/.env
#   docker compose -f deploy/compose.yaml up --detach --wait
name: leyline

x-environment: &environment
  DATABASE_URL: postgres://leyline:${POSTGRES_PASSWORD:?Set it in deploy/.env, to letters and digits}@postgres:5432/leyline
  KAFKA_BROKERS: kafka:9092
  LEYLINE_OPERATOR_KEY: ${LEYLINE_OPERATOR_KEY:?Set it in deploy/.env, to 16 characters or more}
  LEYLINE_COMMAND_URLS: http://command:3000
  LEYLINE_TRUSTED_PROXIES: uniquelocal
  LEYLINE_RULESETS: ${LEYLINE_RULESETS:-}

x-app: &app
  image: leyline
  # It is on no registry: the gateway's entry builds it for all of them.
  pull_policy: never
  environment: *environment
  # Your own rulesets, built. Name them in deploy/.env, as in LEYLINE_RULESETS=/rulesets/candles
  volumes: ['./rulesets:/rulesets:ro']
  restart: unless-stopped
  # An app gives itself 15 s to finish what it has in hand.
  stop_grace_period: 20s
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  # None waits for Kafka: they connect once it is there.
  depends_on:
    migrate: { condition: service_completed_successfully }

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: leyline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env, to letters and digits}
    volumes: ['postgres:/var/lib/postgresql/data']
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that sets the database up answers only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=leyline]
      interval: 5s
      retries: 20

  kafka:
    image: apache/kafka:4.1.2
    environment:
      KAFKA_NODE_ID: '1'
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: APPS
      KAFKA_LISTENERS: APPS://:9092,CONTROLLER://localhost:9093,HOST://:9094
      KAFKA_ADVERTISED_LISTENERS: APPS://kafka:9092,HOST://127.0.0.1:9094
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: APPS:PLAINTEXT,CONTROLLER:PLAINTEXT,HOST:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: '1'
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: '1'
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: '1'
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    # For a game server on this machine. It asks for no password, so it stays on loopback.
    ports: ['127.0.0.1:9094:9094']
    volumes: ['kafka:/var/lib/kafka/data']
    restart: unless-stopped

  migrate:
    <<: *app
    command: [node, dist/apps/migrate/main.js]
    restart: 'no'
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  command:
    <<: *app
    command: [node, dist/apps/command/main.js]

  relay:
    <<: *app
    command: [node, dist/apps/relay/main.js]

  projector:
    <<: *app
    command: [node, dist/apps/projector/main.js]

  timekeeper:
    <<: *app
    command: [node, dist/apps/timekeeper/main.js]

  query:
    <<: *app
    command: [node, dist/apps/query/main.js]

  chronicle:
    <<: *app
    command: [node, dist/apps/chronicle/main.js]

  gateway:
    <<: *app
    build: { context: .., dockerfile: deploy/Dockerfile }
    pull_policy: build
    command: [node, dist/apps/gateway/main.js]
    environment:
      LEYLINE_COMMAND_URLS: http://command:3000
      LEYLINE_QUERY_URLS: http://query:3000
      LEYLINE_CHRONICLE_URLS: http://chronicle:3000
      LEYLINE_WORKER_URLS: http://relay:3000,http://projector:3000,http://timekeeper:3000
      LEYLINE_RULESETS: ${LEYLINE_RULESETS:-}
      LEYLINE_CORS_ORIGINS: ${LEYLINE_CORS_ORIGINS:-}
    # It speaks plain HTTP. Put a proxy that speaks TLS before it.
    ports: ['127.0.0.1:${PORT:-3000}:3000']

volumes:
  postgres:
  kafka:
