// The program that each scene's own process runs.
import { serveRequest } from "./isolation.js";
import { serveMeasurement } from "./measure.js";

serveRequest(serveMeasurement);
