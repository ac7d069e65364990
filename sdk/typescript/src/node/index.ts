// Serving and checking a game, which need Node.

export { CheckError, type CheckOptions, type CheckReport, type Fault, check } from "./check.js";
export { type RulesServer, type ServeOptions, serve } from "./serve.js";
