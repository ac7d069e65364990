// A thread that ends a bot's process once the service is gone, even if the game's code never returns.

import { workerData as parentId } from "node:worker_threads";

setInterval(() => process.ppid !== parentId && process.kill(process.pid, "SIGKILL"), 500);
