// A thread that ends a process once its parent is gone, even if the game's code never returns.

import { workerData as parentId } from "node:worker_threads";

setInterval(() => process.ppid !== parentId && process.kill(process.pid, "SIGKILL"), 500);
