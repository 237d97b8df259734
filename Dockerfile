# Debian, because onnxruntime-node has no build for musl.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# Through the package, so that the image holds what an installation does, with the lock file's versions.
RUN mkdir /app \
  && npm pack --silent --pack-destination /tmp \
  && tar --extract --file /tmp/studentsim-lab-*.tgz --strip-components 1 --directory /app \
  && cp package-lock.json /app \
  && cd /app \
  && npm ci --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates stockfish \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /opt/studentsim-lab
RUN chmod +x /opt/studentsim-lab/dist/apps/cli/main.js \
  && ln -s /opt/studentsim-lab/dist/apps/cli/main.js /usr/local/bin/studentsim-lab \
  && install --directory --owner node --group node --mode 700 /data
USER node
ENV STUDENTSIM_LAB_DIR=/data
VOLUME /data
EXPOSE 4000
HEALTHCHECK --start-period=60s \
  CMD ["node", "--eval", "fetch('http://127.0.0.1:4000/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["studentsim-lab"]
CMD ["serve", "--host", "0.0.0.0", "--public-url", "http://localhost:4000"]
