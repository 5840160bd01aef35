// tslab's Jupyter server, with our session as its executor. Every reach into tslab's internals is
// here. Its version is pinned, and test/kernel fails if one moves.
import { setTimeout as sleep } from "node:timers/promises";
import ts from "@tslab/typescript-for-tslab";
import { getCodeMetadata } from "tslab/dist/metadata";
import { complete, describe } from "./assist";
import { describeError } from "./error-report";
import { searchHistory } from "./history";
import type { Content, Outbox, Publish, StreamName } from "./outbox";
import type { Session } from "./session";

interface Socket {
  sendTimeout: number;
  sendHighWaterMark: number;
  bindSync(address: string): void;
}

interface Message {
  header: { msg_type: string };
  content: Content;
  createReply(): Message;
  signAndSend(key: string, socket: Socket): void;
}

interface Handler {
  handleKernel(): Content;
  createWriteToIopub(name: StreamName): unknown;
  /** Takes over the process's output and `tslab.display`, and has the executor run the cell. */
  handleExecuteImpl(request: Content, stream: null, display: Outbox["display"]): Promise<unknown>;
}

interface Server {
  connInfo: { key: string; transport: string; ip: string };
  iopub: Socket;
  init(): Promise<void>;
  close(): void;
  bindSocket(socket: Socket, port: number): void;
  publishStatus(status: string, request: Message): void;
  handleShellMessage(socket: Socket, ...frames: Buffer[]): Promise<void>;
  handleExecute(socket: Socket, message: Message): Promise<void>;
  handleCommInfoRequest(socket: Socket, message: Message): void;
}

const jupyter = module.require("tslab/dist/jupyter");

/** Long enough for the cells that were queued behind a failed one to arrive. */
const QUEUE_DRAIN_MS = 50;

/** Half of an emoji cannot be written as UTF-8, so a notebook that held one could not be saved. */
function wellFormed(content: Content): Content {
  const json = JSON.stringify(content);
  if (!json.includes("\\ud")) return content;
  // JSON.stringify escapes a surrogate only if it is alone.
  return JSON.parse(json.replace(/(\\\\)|\\ud[89a-f]../g, (_, backslash) => backslash ?? "\uFFFD"));
}

/** The compiler's services can throw on code that is half typed. Tab then offers nothing. */
function orElse<T>(attempt: () => T, nothing: T): T {
  try {
    return attempt();
  } catch {
    return nothing;
  }
}

/** `count` gives the running cell's execution count. */
function createHandler(session: Session, outbox: Outbox, count: () => number): Handler {
  const executor = {
    async execute(source: string): Promise<boolean> {
      const { module: name, jsx, mode } = getCodeMetadata(source);
      if (mode === "browser") throw new Error("A @browser cell cannot run. Remove that comment.");
      if (name) session.defineModule(`${name}.${jsx ? "tsx" : "ts"}`, source, count());
      else await session.run(source, count());
      return true;
    },
    inspect: (source: string, cursor: number) =>
      orElse(() => describe(session.types, source, cursor), undefined),
    complete: (source: string, cursor: number) =>
      orElse(() => complete(session.types, source, cursor), {
        start: cursor,
        end: cursor,
        candidates: [],
      }),
  };
  const handler: Handler = new jupyter.JupyterHandlerImpl(executor, false);
  const info = handler.handleKernel();
  const language = { ...(info.language_info as Content), version: ts.versionMajorMinor };
  handler.handleKernel = () => ({ ...info, status: "ok", language_info: language });
  handler.createWriteToIopub = (name) => outbox.writer(name);
  return handler;
}

/** tslab's only sign of a request that it does not know is a warning, which would land in a cell. */
function onUnknownRequest(
  server: Server,
  answer: (socket: Socket, request: Message) => void,
): void {
  const { handleShellMessage, publishStatus } = server;
  let latest: Message;
  server.publishStatus = (status, request) =>
    publishStatus.call(server, status, (latest = request));
  server.handleShellMessage = (socket, ...frames) => {
    const { warn } = console;
    console.warn = () => answer(socket, latest);
    // A message with a wrong signature is dropped, and is no fault of the running cell.
    const served = handleShellMessage.call(server, socket, ...frames).catch(() => {});
    console.warn = warn;
    return served;
  };
}

/**
 * tslab reports "busy" when a request arrives, so the first "idle" of Run All was the last word until
 * the second. Here a cell is busy from its own turn, and stays so across other requests such as Tab.
 */
function busyPerCell(server: Server): Record<"begin" | "end", (request: Message) => void> {
  const publish = server.publishStatus.bind(server);
  let running: Message | undefined;
  server.publishStatus = (status, request) => {
    if (request.header.msg_type === "execute_request") return;
    publish(status, request);
    if (running && status === "idle") publish("busy", running);
  };
  return {
    begin: (request) => publish("busy", (running = request)),
    end(request) {
      running = undefined;
      publish("idle", request);
    },
  };
}

export function startTslab(
  connectionFile: string,
  session: Session,
  outbox: Outbox,
): Promise<void> {
  const history: string[] = [];
  const handler = createHandler(session, outbox, () => history.length);
  const server: Server = new jupyter.ZmqServer(handler, connectionFile);

  function send(socket: Socket, parent: Message, type: string, content: Content): void {
    const message = parent.createReply();
    message.header.msg_type = type;
    message.content = wellFormed(content);
    message.signAndSend(server.connInfo.key, socket);
  }

  // tslab reports a failure on stderr alone, never numbers a cell, and drops the cells that come
  // within 200 ms of a failure even when asked to go on. So requests are served here.
  let [received, abortedUpTo] = [0, 0];
  /** To the last cell that was not silent, which also gets what comes after its end. */
  let publish: Publish = () => {};
  async function execute(message: Message): Promise<Content> {
    const {
      code,
      silent,
      store_history: store = true,
      stop_on_error: stop = true,
    } = message.content;
    if (store && !silent) history.push(code as string);
    const numbered = { execution_count: history.length };
    if (!silent) publish = (type, content) => send(server.iopub, message, type, content);
    outbox.redirect(silent ? () => {} : publish);
    if (!silent) publish("execute_input", { code, ...numbered });
    const failure = await handler
      .handleExecuteImpl(message.content, null, outbox.display.bind(outbox))
      .then(() => undefined, describeError);
    outbox.redirect(publish);
    if (!failure) return { status: "ok", ...numbered, payload: [], user_expressions: {} };
    if (!silent) publish("error", failure);
    if (stop && !silent) abortedUpTo = await sleep(QUEUE_DRAIN_MS).then(() => received);
    return { status: "error", ...numbered, ...failure };
  }
  const status = busyPerCell(server);
  let queue = Promise.resolve();
  server.handleExecute = (socket, message) => {
    const turn = ++received;
    return (queue = queue.then(async () => {
      status.begin(message);
      const reply = turn <= abortedUpTo ? { status: "aborted" } : await execute(message);
      send(socket, message, "execute_reply", reply);
      status.end(message);
    }));
  };
  server.handleCommInfoRequest = (socket, message) =>
    send(socket, message, "comm_info_reply", { status: "ok", comms: {} });
  onUnknownRequest(server, (socket, request) => {
    if (request.header.msg_type !== "history_request") return;
    const found = searchHistory(history, request.content);
    send(socket, request, "history_reply", { status: "ok", history: found });
  });

  server.bindSocket = (socket, port) => {
    // Sending is then immediate and unbounded: a burst loses nothing, and progress shows during a fit.
    socket.sendTimeout = socket.sendHighWaterMark = 0;
    const { transport, ip } = server.connInfo;
    // At once: a request that came while another socket was still binding could not be answered.
    socket.bindSync(`${transport}://${ip}${transport === "ipc" ? "-" : ":"}${port}`);
  };
  // A server or a timer that a cell started must not keep the kernel alive.
  server.close = () => void sleep(QUEUE_DRAIN_MS).then(() => process.exit(0));
  return server.init();
}
