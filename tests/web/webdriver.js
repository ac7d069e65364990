// Drives Debian's Firefox and WebKitGTK, which Playwright cannot, through WebDriver on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 60_000;
const pathOf = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

export const BROWSERS = {
  Firefox: (port) => ({
    command: ["geckodriver", "--port", port, "--websocket-port", "0"],
    capabilities: {
      "moz:firefoxOptions": { binary: pathOf("firefox-esr"), args: ["-headless"], prefs: { "dom.w3c_touch_events.enabled": 1 } },
    },
  }),
  WebKitGTK: (port) => ({
    command: ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver", `--port=${port}`],
    capabilities: {},
  }),
};

/** Calls `check` until it gives something. */
async function until(check, what) {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(25)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`timed out waiting for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/**
 * WebKitGTK's driver sends a touch as a mouse press, and a virtual display has no touch screen. So this runs in the page
 * and dispatches the events itself: a tap has a click and no focus, and a drag has no click.
 */
function touchAsSafariDoes(points) {
  const target = document.elementFromPoint(points[0].x, points[0].y);
  const fire = (Kind, type, { x, y }) =>
    target.dispatchEvent(
      new Kind(type, {
        bubbles: true,
        cancelable: true,
        clientX: x,
        clientY: y,
        detail: 1,
        pointerType: "touch",
        pointerId: 2,
        isPrimary: true,
      }),
    );
  fire(PointerEvent, "pointerdown", points[0]);
  for (const point of points.slice(1)) fire(PointerEvent, "pointermove", point);
  fire(PointerEvent, "pointerup", points.at(-1));
  if (points.length === 1) for (const type of ["mousedown", "mouseup", "click"]) fire(MouseEvent, type, points[0]);
}

export async function launch(name) {
  const port = await freePort();
  const { command, capabilities } = BROWSERS[name](port);
  // In a process group of its own, so that the browser and the display end with it.
  const driver = spawn(command[0], command.slice(1), { stdio: "ignore", detached: true });
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}${path}`, {
        method,
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const stop = () => process.kill(-driver.pid);
  await once(driver, "spawn");
  const started = until(() => send("/status").catch(() => false), name).then(() =>
    send("/session", { capabilities: { alwaysMatch: capabilities } }),
  );
  const { sessionId } = await started.catch((error) => Promise.reject((stop(), error)));
  const session = (path, body) => send(`/session/${sessionId}/${path}`, body);
  await session("window/rect", { width: 1280, height: 950 });

  /** Runs a function in the page. */
  const evaluate = (work, ...args) => session("execute/sync", { script: `return (${work})(...arguments)`, args });
  return {
    evaluate,
    goto: (url) => session("url", { url }),
    waitFor: (check, ...args) => until(() => evaluate(check, ...args), `${check} of ${args}`),
    /** Presses at the first point, and lets go at the last. */
    gesture(pointerType, [first, ...rest]) {
      if (pointerType === "touch" && name === "WebKitGTK") return evaluate(touchAsSafariDoes, [first, ...rest]);
      const move = (point) => ({ type: "pointerMove", duration: 0, ...point });
      const actions = [move(first), { type: "pointerDown", button: 0 }, ...rest.map(move), { type: "pointerUp", button: 0 }];
      return session("actions", { actions: [{ type: "pointer", id: pointerType, parameters: { pointerType }, actions }] });
    },
    close: () => send(`/session/${sessionId}`, undefined, "DELETE").finally(stop),
  };
}
