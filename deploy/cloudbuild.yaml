# Builds the image, backs the desk up, and deploys a worker and the server to Cloud Run.
# docs/operations.md says what must exist first, and how to submit it.
substitutions:
  _IMAGE: ""  # its full name in your Artifact Registry repository, with no tag
  _SQL_INSTANCE: ""  # PROJECT:REGION:INSTANCE
  _SERVICE_ACCOUNT: ""
  _BUCKET: ""
  _REGION: us-central1
  _SECRETS: ""  # more of them, as NAME=secret:version,NAME=secret:version
  _SETTINGS: ""  # more of them, as NAME=value,NAME=value

options:
  automapSubstitutions: true
  substitutionOption: ALLOW_LOOSE
  logging: CLOUD_LOGGING_ONLY

timeout: 3600s

steps:
  - id: image
    name: google/cloud-sdk:slim
    script: |
      #!/usr/bin/env bash
      set -euo pipefail
      : "${_IMAGE:?}" "${_SQL_INSTANCE:?}" "${_SERVICE_ACCOUNT:?}" "${_BUCKET:?}"
      gcloud auth configure-docker "${_IMAGE%%/*}" --quiet
      docker build --tag "$_IMAGE:$BUILD_ID" .
      docker push "$_IMAGE:$BUILD_ID"

  - id: deploy
    name: google/cloud-sdk:slim
    script: |
      #!/usr/bin/env bash
      set -euo pipefail
      # Cloud Run kills a container 10 seconds after SIGTERM.
      settings="TIEOUT_DRAIN_SECONDS=6,TIEOUT_FILES_URL=gs://$_BUCKET/charts${_SETTINGS:+,$_SETTINGS}"
      secrets="TIEOUT_DATABASE_URL=tieout-database-url:latest,TIEOUT_QUEUE_URL=tieout-database-url:latest"
      common=(
        --quiet --region="$_REGION" --image="$_IMAGE:$BUILD_ID" --service-account="$_SERVICE_ACCOUNT"
        --set-cloudsql-instances="$_SQL_INSTANCE" --set-secrets="$secrets${_SECRETS:+,$_SECRETS}" --cpu=1
      )

      # First, so that any migration happens here, where the copy that is made before it outlives the container.
      gcloud run jobs deploy tieout-backup "${common[@]}" --memory=2Gi --set-env-vars="$settings" \
        --clear-volumes --clear-volume-mounts \
        --add-volume="name=backups,type=cloud-storage,bucket=$_BUCKET,mount-options=uid=10001;gid=10001" \
        --add-volume-mount="volume=backups,mount-path=/data/backups" \
        --command=tieout --args="backup,/data/backups" --max-retries=0 --task-timeout=30m --execute-now --wait

      # The data folder is in memory, and so are the embedder and any index that has no server.
      gcloud beta run worker-pools deploy tieout-worker "${common[@]}" --memory=4Gi --instances=1 \
        --set-env-vars="TIEOUT_SCHEDULES=all=0 */6 * * *,$settings" --command=tieout --args=worker

      # A WebSocket is one request, so it gets the longest timeout. Leases are watched between requests, which
      # needs the CPU. Anyone may reach it, since tieout asks for its own tokens.
      gcloud run deploy tieout "${common[@]}" --memory=2Gi --set-env-vars="$settings" \
        --timeout=3600 --no-cpu-throttling --min-instances=1 --max-instances=4 --concurrency=250 \
        --execution-environment=gen2 --allow-unauthenticated \
        --startup-probe="httpGet.path=/readyz,periodSeconds=5,timeoutSeconds=5,failureThreshold=24"
