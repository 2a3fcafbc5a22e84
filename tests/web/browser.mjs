// Drives a headless Chromium over its DevTools pipe.
import { spawn } from "child_process";
import { once } from "events";

export class Browser {
  constructor() {
    const options = [
      "--headless",
      "--remote-debugging-pipe",
      "--disable-gpu",
      "--disable-dev-shm-usage",
      "--disable-background-networking",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      // Chromium does not start as root otherwise.
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ];
    const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
    this.process = spawn("chromium", options, { stdio });
    this.replies = [];
    let unread = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      for (const message of messages.map((json) => JSON.parse(json))) {
        if ("id" in message) {
          this.replies[message.id](message);
        }
      }
    });
  }

  async send(method, params = {}) {
    const message = { id: this.replies.length, sessionId: this.session, method, params };
    const reply = await new Promise((resolve) => {
      this.replies.push(resolve);
      this.process.stdio[3].write(`${JSON.stringify(message)}\0`);
    });
    if (reply.error) {
      throw new Error(`${method}: ${reply.error.message}`);
    }
    return reply.result;
  }

  async open(url, width, height) {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    const attached = await this.send("Target.attachToTarget", { targetId, flatten: true });
    this.session = attached.sessionId;
    await this.resize(width, height, 1);
    await this.send("Page.navigate", { url });
  }

  resize(width, height, deviceScaleFactor) {
    const metrics = { width, height, deviceScaleFactor, mobile: false };
    return this.send("Emulation.setDeviceMetricsOverride", metrics);
  }

  // Calls a function in the page.
  async run(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const reply = await this.send("Runtime.evaluate", { expression, returnByValue: true });
    if (reply.exceptionDetails) {
      throw new Error(reply.result.description);
    }
    return reply.result.value;
  }

  mouse(type, x, y) {
    return this.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }

  async choose(selector, path) {
    const { root } = await this.send("DOM.getDocument");
    const { nodeId } = await this.send("DOM.querySelector", { nodeId: root.nodeId, selector });
    await this.send("DOM.setFileInputFiles", { nodeId, files: [path] });
  }

  // Chromium ends with its pipe, and removes the temporary profile that it made.
  async close() {
    this.process.stdio[3].end();
    await once(this.process, "close");
  }
}
