// The program that each scene's own process runs.
import { serveRequest } from "./isolation.js";
import { type MeasureRequest, serveMeasurement } from "./measure.js";
import { type StudyRequest, serveStudy } from "./study.js";

serveRequest((request: MeasureRequest | StudyRequest, reporter) =>
  "study" in request ? serveStudy(request, reporter) : serveMeasurement(request, reporter),
);
