# Two servers, a worker and every store. docs/operations.md says how to make .env and the first token.
name: tieout

x-tieout: &tieout
  build: ..
  image: tieout:local
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [default, stores]
  volumes: ["data:/data"]
  # Also for TIEOUT_MODEL, the providers' keys and any other setting.
  env_file: [.env]
  environment: &settings
    TIEOUT_DATABASE_URL: &record postgresql://tieout:${POSTGRES_PASSWORD:?set it in .env}@postgres/tieout
    TIEOUT_QUEUE_URL: *record
    TIEOUT_REDIS_URL: redis://:${VALKEY_PASSWORD:?set it in .env}@valkey:6379/0
    TIEOUT_SEARCH_URL: http://elastic:${ELASTIC_PASSWORD:?set it in .env}@elasticsearch:9200
    TIEOUT_GRAPH_URL: bolt://neo4j:${GRAPH_PASSWORD:?set it in .env}@neo4j:7687
    TIEOUT_SERIES_URL: http://tieout:${INFLUXDB_PASSWORD:?set it in .env}@influxdb:8086/tieout
    TIEOUT_FILES_URL: s3://charts/desk
    TIEOUT_DRAIN_SECONDS: "25"
    AWS_ENDPOINT_URL: http://files:8333
    AWS_ACCESS_KEY_ID: tieout
    AWS_SECRET_ACCESS_KEY: ${FILES_PASSWORD:?set it in .env}
    AWS_DEFAULT_REGION: us-east-1
  depends_on:
    postgres: {condition: service_healthy}
    valkey: {condition: service_healthy}
    elasticsearch: {condition: service_healthy}
    neo4j: {condition: service_healthy}
    influxdb: {condition: service_healthy}
    files: {condition: service_healthy}

x-store: &store
  restart: unless-stopped
  networks: [stores]

x-patience: &patience
  interval: 10s
  timeout: 10s
  start_period: 3m

services:
  server:
    <<: *tieout
    ports: ["127.0.0.1:8765:8080"]

  server2:
    <<: *tieout
    ports: ["127.0.0.1:8766:8080"]

  worker:
    <<: *tieout
    command: [tieout, worker]
    environment:
      <<: *settings
      TIEOUT_SCHEDULES: ${TIEOUT_SCHEDULES-all=0 */6 * * *}
    healthcheck: {disable: true}

  postgres:
    <<: *store
    image: postgres:18
    environment:
      POSTGRES_USER: tieout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *patience
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tieout]

  valkey:
    <<: *store
    image: valkey/valkey:9
    # All that it holds is in the record too.
    command: [valkey-server, --save, "", --requirepass, "${VALKEY_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?set it in .env}
    healthcheck:
      <<: *patience
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]

  elasticsearch:
    <<: *store
    image: elasticsearch:9.1.5
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?set it in .env}
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]
    healthcheck:
      <<: *patience
      test: [CMD-SHELL, 'curl -fs -u "elastic:$$ELASTIC_PASSWORD" 127.0.0.1:9200/_cluster/health']

  neo4j:
    <<: *store
    image: neo4j:5.26
    environment:
      NEO4J_AUTH: neo4j/${GRAPH_PASSWORD:?set it in .env}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: ["neo4j:/data"]
    healthcheck:
      <<: *patience
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/7687"]

  influxdb:
    <<: *store
    image: influxdb:1.8
    environment:
      INFLUXDB_HTTP_AUTH_ENABLED: "true"
      INFLUXDB_ADMIN_USER: tieout
      INFLUXDB_ADMIN_PASSWORD: ${INFLUXDB_PASSWORD:?set it in .env}
      INFLUXDB_DB: tieout
      INFLUXDB_REPORTING_DISABLED: "true"
    volumes: ["influxdb:/var/lib/influxdb"]
    healthcheck:
      <<: *patience
      test: [CMD, curl, -fs, "influxdb:8086/ping"]

  files:
    <<: *store
    image: chrislusf/seaweedfs:4.18
    # Only S3 asks for a key, so its other parts listen on loopback.
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumeSizeLimitMB=1024
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: tieout
      AWS_SECRET_ACCESS_KEY: ${FILES_PASSWORD:?set it in .env}
    volumes: ["files:/data"]
    healthcheck:
      <<: *patience
      # It also makes the bucket, the first time.
      test:
        - CMD-SHELL
        - >-
          echo s3.bucket.list | weed shell -master=127.0.0.1:9333 | grep -qw charts
          || { echo s3.bucket.create -name charts | weed shell -master=127.0.0.1:9333; false; }

networks:
  stores: {internal: true}

volumes:
  data:
  postgres:
  elasticsearch:
  neo4j:
  influxdb:
  files:
