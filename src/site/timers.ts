// The build puts this in place of `node:timers/promises`, which is all that the resolvers need of Node.
export { nextTask as setImmediate } from "../web-host/worker/next-task.js";
