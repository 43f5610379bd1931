# Any image with Node.js, npm and a `node` user will do. docs/hosting/install.md explains how to run this one.
ARG BASE_IMAGE=node:24-bookworm-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /app
COPY . .
# The workspaces and their libraries are bundled into dist/, so the second install keeps only the root package's own dependencies.
RUN npm ci --ignore-scripts --include=dev \
  && npm run build \
  && npm ci --ignore-scripts --omit=dev --workspaces=false \
  && npm cache clean --force \
  && chmod -R a+rX .

FROM ${BASE_IMAGE}
ENV NODE_ENV=production NODE_OPTIONS=--max-semi-space-size=8 FAIRGROUND_HOST=0.0.0.0 FAIRGROUND_DATA_DIR=/data FAIRGROUND_BACKUP_DIR=/backups
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/package.json /app/LICENSE ./
RUN install -d -o node -g node /data /backups \
  && ln -s /app/dist/fairground.js /usr/local/bin/fairground
USER node
VOLUME /data /backups
# `fairground backup` writes to the working folder.
WORKDIR /data
EXPOSE 8080 4713
# /healthz answers at the root under any base path.
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.FAIRGROUND_PORT?.trim() || 8080}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["fairground"]
CMD ["serve"]
