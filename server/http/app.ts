import { join } from "node:path";
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from "express";
import helmet from "helmet";
import { INSTALLATION } from "../../runtime/installation.ts";
import { auditRoutes } from "../audit/audit-routes.ts";
import { datasetExportRoutes } from "../authors/export-routes.ts";
import { backupRoutes } from "../backup/backup-routes.ts";
import { erasureRoutes } from "../erasure/export-routes.ts";
import { fileRoutes } from "../files/file-routes.ts";
import { Refusal } from "../graphql/errors.ts";
import { MAX_REQUEST_BYTES } from "../graphql/limits.ts";
import { asRefusal } from "../graphql/present-error.ts";
import { runnerRoutes } from "../jobs/runner-routes.ts";
import type { Lab } from "../lab.ts";
import { reportRoutes } from "../reports/report-routes.ts";
import { servingRoutes } from "../serving/download-routes.ts";
import { exportRoutes } from "../study-results/export-route.ts";
import { trackingRoutes } from "../tracking/mlflow-routes.ts";
import { rewardRoutes } from "../tutoring/reward-routes.ts";
import { LabRequest, LabResponse } from "./listen.ts";
import { isTrusted } from "./trust.ts";

const WEB_APP = join(INSTALLATION, "web/out/");

const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      // A static export has no nonce to give its inline scripts and styles.
      scriptSrc: ["'self'", "'unsafe-inline'"],
      styleSrc: ["'self'", "'unsafe-inline'"],
      imgSrc: ["'self'", "data:"],
      fontSrc: ["'self'", "data:"],
      workerSrc: ["'self'", "blob:"],
      frameAncestors: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
    },
  },
  // TLS is the proxy's business.
  strictTransportSecurity: false,
});

const answerFailure: ErrorRequestHandler = (error, request, response, _next) => {
  if (response.headersSent || request.readableAborted) return void response.destroy();
  // Express's own middleware marks the errors that are the client's doing, such as a body that is not JSON.
  const { message, extensions, status } = error.expose ? new Refusal("BAD_REQUEST", error.message) : asRefusal(error);
  // A browser shows no answer until it has sent all of its upload.
  request.resume();
  response.status(error.status ?? status);
  response.json(request.path === "/graphql" ? { errors: [{ message, extensions }] } : { error: message });
};

export function createApp(lab: Lab, graphql: RequestHandler): Express {
  const app = express().disable("etag").disable("x-powered-by");
  // Express gives each request and response its prototype, which slows all code that meets them unless they have it already.
  app.request = Object.setPrototypeOf(LabRequest.prototype, app.request);
  app.response = Object.setPrototypeOf(LabResponse.prototype, app.response);
  // Behind a proxy on this machine every request comes from loopback, and all would share one limit on passwords.
  if (lab.address.isProxied) app.set("trust proxy", "loopback");
  app.use(helmet.xContentTypeOptions(), (request, _response, next) => {
    if (isTrusted(lab.address, request)) return next();
    throw new Refusal("FORBIDDEN", "This host or origin is not the server's own. Behind a proxy, set --public-url.");
  });
  // Only scripts call these, often, and they have no use for a browser's headers.
  app.use("/api", trackingRoutes(lab));
  app.use(securityHeaders);
  app.get("/healthz", async (_request, response) => {
    const isReady = await lab.db.query("SELECT 1").then(Boolean, () => false);
    response.status(isReady ? 200 : 503).json({ ready: isReady });
  });
  app.get("/graphql", (request, response, next) => (request.query.query ? next() : response.redirect("/explorer/")));
  app.all("/graphql", express.json({ limit: MAX_REQUEST_BYTES }), graphql);
  app.use(auditRoutes(lab));
  app.use("/files", fileRoutes(lab));
  app.use(exportRoutes(lab), datasetExportRoutes(lab), servingRoutes(lab), rewardRoutes(lab));
  app.use(erasureRoutes(lab), backupRoutes(lab));
  app.use(reportRoutes(lab));
  app.use("/runner", runnerRoutes(lab));
  app.use("/_next/static", express.static(`${WEB_APP}_next/static`, { immutable: true, maxAge: "1y" }));
  app.use(express.static(WEB_APP));
  app.use((_request, response) => response.status(404).sendFile("404.html", { root: WEB_APP }));
  return app.use(answerFailure);
}
