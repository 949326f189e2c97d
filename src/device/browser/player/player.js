// Connects to toonbench, and connects again with a new context whenever the connection or the context is lost.
import { Gpu } from "./gpu.js";
import { end, say } from "./screen.js";

/** It outlasts a reload, so that this tab may take its own place again. */
function tabName() {
  const name = String(crypto.getRandomValues(new Uint32Array(2)));
  try {
    return (sessionStorage.tab ??= name);
  } catch {
    return name;
  }
}

/** @param {() => void} onLost @returns {Gpu | string} or why there is none */
function openGpu(onLost) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  let why = "the browser gave no reason";
  canvas.addEventListener("webglcontextcreationerror", (event) => (why = /** @type {WebGLContextEvent} */ (event).statusMessage || why));
  canvas.addEventListener("webglcontextlost", onLost);
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false, powerPreference: "high-performance" });
  return gl ? new Gpu(gl) : why;
}

/** @type {Record<string, string>} */
const lastWords = {
  stranger: "This run belongs to another device or browser.",
  replaced: "Another copy of this page has taken over.",
};

/** One connection. @param {string} tab @returns {Promise<string | undefined>} what to end on, if all is over */
function visit(tab) {
  const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
  socket.binaryType = "arraybuffer";
  /** @type {Gpu | undefined} */
  let gpu;
  /** @type {string | undefined} */
  let ending;
  // Being sent regularly, this also finds out a connection that has died.
  const sayVisibility = () => gpu && socket.readyState === socket.OPEN && socket.send(document.hidden ? "hidden" : "visible");
  const pulse = setInterval(sayVisibility, 3000);
  document.addEventListener("visibilitychange", sayVisibility);

  const leave = () => {
    if (socket.readyState === socket.OPEN) socket.send("lost");
    socket.close();
  };

  socket.onopen = () => {
    const opened = openGpu(leave);
    if (typeof opened === "string") {
      say("status", `This browser gives no WebGL 2: ${opened}. If it did before, reload the page.`);
      socket.send("unable\n" + opened);
      socket.close();
      return;
    }
    gpu = opened;
    const description = gpu.describe();
    say("device", description.renderer);
    const identity = JSON.stringify([description.userAgent, description.renderer]);
    socket.send(["hello", tab, identity, JSON.stringify(description)].join("\n"));
    sayVisibility();
  };
  socket.onmessage = async ({ data }) => {
    if (typeof data !== "string") {
      const reply = await gpu?.answer(data);
      // What a lost context gives is blank, and must not pass for a picture or a time.
      if (!reply || !gpu?.timer.isAlive()) leave();
      else socket.send(reply);
    } else if (data === "seated") say("status", "Connected.");
    else if (data === "busy") say("status", "Another page is running this. Waiting for it to close.");
    else if (data.startsWith("progress ")) say("status", data.slice(9));
    else ending = data.startsWith("result ") ? data.slice(7) : lastWords[data];
  };
  return new Promise((resolve) => {
    socket.onclose = () => {
      clearInterval(pulse);
      document.removeEventListener("visibilitychange", sayVisibility);
      gpu?.gl.getExtension("WEBGL_lose_context")?.loseContext();
      resolve(ending);
    };
  });
}

async function play() {
  const tab = tabName();
  for (let pauseMs = 100; ; pauseMs = Math.min(2 * pauseMs, 2000)) {
    const start = performance.now();
    const ending = await visit(tab);
    if (ending !== undefined) return end(ending);
    if (performance.now() - start > 5000) {
      pauseMs = 100;
      say("status", "The connection was lost. Trying again…");
    }
    await new Promise((resume) => setTimeout(resume, pauseMs));
  }
}

play().catch((error) => end(`This page failed: ${error}`));
