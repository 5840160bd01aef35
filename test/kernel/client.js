// A kernel, started as Jupyter starts it, and spoken to over Jupyter's protocol.
const { spawn } = require("node:child_process");
const { createHmac, randomUUID } = require("node:crypto");
const path = require("node:path");
const zmq = require("zeromq");
const { folderWith, readJson, ROOT } = require("../support/files");

const KEY = "test";
const PORTS = { shell_port: 1, iopub_port: 2, control_port: 3, stdin_port: 4, hb_port: 5 };

function decode(frames) {
  const start = frames.findIndex((frame) => String(frame) === "<IDS|MSG>") + 2;
  const [header, parent, , content] = frames.slice(start).map((frame) => JSON.parse(frame));
  return { type: header.msg_type, parent: parent.msg_id, content };
}

/** What a cell did. `reply` is absent while it runs. */
function summary({ messages, reply }) {
  const ofType = (type) => messages.filter((m) => m.type === type).map(({ content }) => content);
  const stream = (name) =>
    ofType("stream")
      .map((content) => (content.name === name ? content.text : ""))
      .join("");
  const [stdout, stderr] = ["stdout", "stderr"].map(stream);
  return { reply, messages, ofType, stdout, stderr, error: ofType("error")[0] };
}

/** `launch` may put another program between the test and the kernel. */
async function startKernel(cwd = folderWith(), launch = (argv) => argv) {
  const ip = path.join(folderWith(), "k");
  const connection = JSON.stringify({ transport: "ipc", ip, key: KEY, ...PORTS });
  const file = path.join(folderWith({ "c.json": connection }), "c.json");
  const { argv, env } = readJson(ROOT, "dist/jupyter/kernels/tslab/kernel.json");
  const [program, ...args] = launch(argv.map((arg) => arg.replace("{connection_file}", file)));
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ["ignore", "ignore", "inherit"],
  });

  const shell = new zmq.Dealer({
    linger: 0,
    sendTimeout: 0,
    sendHighWaterMark: 0,
    reconnectInterval: 10,
  });
  const iopub = new zmq.Subscriber({ receiveHighWaterMark: 0, reconnectInterval: 10 });
  shell.connect(`ipc://${ip}-${PORTS.shell_port}`);
  iopub.connect(`ipc://${ip}-${PORTS.iopub_port}`);
  iopub.subscribe();
  const [requests, states] = [new Map(), []];
  for (const socket of [shell, iopub]) {
    void (async () => {
      for await (const frames of socket) {
        const message = decode(frames);
        const request = requests.get(message.parent);
        if (message.type === "status") states.push(message.content.execution_state);
        if (socket === shell) request.reply = message.content;
        else if (message.type !== "status") request.messages.push(message);
        else request.isIdle = message.content.execution_state === "idle";
        if (request.reply && request.isIdle) request.resolve(summary(request));
      }
    })();
  }
  const died = new Promise((_, reject) =>
    child.on("exit", (code, signal) => reject(new Error(`the kernel ended: ${code ?? signal}`))),
  );
  died.catch(() => {});

  /** A promise of the summary, whose `soFar()` gives what has arrived. */
  function ask(type, content = {}) {
    const id = randomUUID();
    const parts = [{ msg_id: id, msg_type: type }, {}, {}, content].map((p) => JSON.stringify(p));
    const signature = createHmac("sha256", KEY).update(parts.join("")).digest("hex");
    const done = new Promise((resolve) => requests.set(id, { messages: [], resolve }));
    void shell.send(["<IDS|MSG>", signature, ...parts]);
    return Object.assign(Promise.race([done, died]), { soFar: () => summary(requests.get(id)) });
  }

  // A subscriber misses what is sent before it has joined, so this asks until it is heard.
  const greetings = [ask("kernel_info_request")];
  const patience = () => new Promise((resolve) => setTimeout(resolve, 1000).unref());
  while (!(await Promise.race([...greetings, patience()])))
    greetings.push(ask("kernel_info_request"));

  return {
    child,
    states,
    ask,
    run: (code, options) => ask("execute_request", { code, stop_on_error: false, ...options }),
    interrupt: () => process.kill(-child.pid, "SIGINT"),
    close() {
      shell.close();
      iopub.close();
      child.kill("SIGKILL");
    },
  };
}

module.exports = { startKernel };
