// Every reach into tslab's internals. Its version is pinned, and test/kernel fails if one moves.
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import ts from "@tslab/typescript-for-tslab";
import type { Converter } from "tslab/dist/converter";
import type { Output } from "../../lib/core/host";
import { ROOT } from "../setup/sources";
import type { CellRunner } from "./cell-runner";
import { describeError, typeError } from "./error-report";
import { sharedScope } from "./shared-scope";

type Content = Record<string, unknown>;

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
  /** Sends the process's output to the cell, and runs it. It throws if the cell fails. */
  handleExecuteImpl(
    request: Content,
    stream: (name: string, text: string) => void,
    display: (content: Content, update: boolean) => void,
  ): Promise<unknown>;
}

interface Server {
  connInfo: { key: string; transport: string; ip: string };
  iopub: Socket;
  init(): Promise<void>;
  close(): void;
  bindSocket(socket: Socket, port: number): void;
  handleExecute(socket: Socket, message: Message): Promise<void>;
  handleCommInfoRequest(socket: Socket, message: Message): void;
}

/** tslab exports every top-level name itself, and refuses to do it twice. */
const NEEDLESS_EXPORT =
  /(?<=^ *)export (?=(const|let|var|async|function|class|interface|type|enum) )/gm;

/** Long enough for the cells that were queued behind a failed one to arrive. */
const QUEUE_DRAIN_MS = 50;

/**
 * A cell's variables reach the next cell as declarations. The compiler refuses to declare a type
 * from a distant node_modules, such as a data frame's, as "not portable". Here it need not be.
 */
function allowTypesFromOurPackages(checker: ts.TypeChecker): void {
  type Resolver = Record<
    string,
    (node: unknown, within: unknown, flags: number, ...rest: unknown[]) => unknown
  >;
  const internal = checker as unknown as { getEmitResolver(...args: unknown[]): Resolver };
  const { getEmitResolver } = internal;
  internal.getEmitResolver = (...args) => {
    const resolver = getEmitResolver(...args);
    const allowing = { ...resolver };
    for (const name of ["createTypeOfDeclaration", "createReturnTypeOfSignatureDeclaration"]) {
      allowing[name] = (node, within, flags, ...rest) =>
        resolver[name](
          node,
          within,
          flags | ts.NodeBuilderFlags.AllowNodeModulesRelativePaths,
          ...rest,
        );
    }
    return allowing;
  };
}

/** tslab fixes its compiler's options, so they are changed on their way to the compiler. */
function adaptCompiler(): void {
  const packages = path.join(ROOT, "node_modules");
  const extra = {
    paths: { psetbook: [path.join(ROOT, "dist/lib/index.d.ts")], "*": [path.join(packages, "*")] },
    pathsBasePath: ROOT,
    // tslab's own copy of Node's types is one that its TypeScript can read.
    typeRoots: [path.join(packages, "tslab/node_modules/@types")],
  };
  const createProgram: typeof ts.createEmitAndSemanticDiagnosticsBuilderProgram = (
    ...args: unknown[]
  ) => {
    const builder: ts.EmitAndSemanticDiagnosticsBuilderProgram = Reflect.apply(
      ts.createEmitAndSemanticDiagnosticsBuilderProgram,
      ts,
      args,
    );
    allowTypesFromOurPackages(builder.getProgram().getTypeChecker());
    const { emit } = builder;
    builder.emit = (file, write, token, onlyTypes, transformers) => {
      if (!file?.fileName.endsWith("__tslab__.ts"))
        return emit(file, write, token, onlyTypes, transformers);
      const isEarlier = (declaration: ts.Node): boolean =>
        declaration.getSourceFile().fileName.endsWith("__prev__.d.ts");
      const after = [
        sharedScope(builder.getProgram().getTypeChecker(), isEarlier),
        ...(transformers?.after ?? []),
      ];
      return emit(file, write, token, onlyTypes, { ...transformers, after });
    };
    return builder;
  };
  const createWatchCompilerHost = (
    files: string[],
    options: ts.CompilerOptions,
    system: ts.System,
    ...rest: unknown[]
  ): unknown =>
    Reflect.apply(ts.createWatchCompilerHost, ts, [
      [...files, path.join(ROOT, "scripts/kernel/newer-builtins.d.ts")],
      { ...options, ...extra },
      system,
      createProgram,
      ...rest.slice(1),
    ]);
  require.cache[require.resolve("@tslab/typescript-for-tslab")]!.exports = {
    ...ts,
    createWatchCompilerHost,
  };
}

/** tslab compiles each cell and supplies its `require`. The runner runs it. */
function createHandler(runner: CellRunner, onFailure: (error: unknown) => void): Handler {
  adaptCompiler();
  const converter: Converter = module.require("tslab/dist/converter").createConverter();
  const hook = "__psetbookCell";
  function convert(declarations: string, source: string): ReturnType<Converter["convert"]> {
    const cell = converter.convert(declarations, source.replace(NEEDLESS_EXPORT, ""));
    if (cell.diagnostics.length > 0) throw typeError(cell.diagnostics, source);
    const run = (require: unknown): Promise<void> =>
      runner.run(cell.output ?? "", require, cell.lastExpressionVar);
    Object.defineProperty(globalThis, hook, { value: run, configurable: true });
    return {
      ...cell,
      output: `await ${hook}(require);`,
      hasToplevelAwait: true,
      lastExpressionVar: undefined,
    };
  }
  // The executor logs a failure as one argument, and the faults of a `@module` cell as several.
  const error = (...args: unknown[]): void =>
    args.length === 1 ? onFailure(args[0]) : console.error(...args);
  const converters = { node: { ...converter, convert }, close: converter.close };
  const executor = module
    .require("tslab/dist/executor")
    .createExecutor(process.cwd(), converters, { log: console.log, error });
  const handler: Handler = new (module.require("tslab/dist/jupyter").JupyterHandlerImpl)(
    executor,
    false,
  );
  const info = handler.handleKernel();
  const language = { ...(info.language_info as Content), version: ts.versionMajorMinor };
  handler.handleKernel = () => ({ ...info, status: "ok", language_info: language });
  return handler;
}

export interface Kernel {
  /** Shows an output under an id in the running cell, or replaces the one that has the id. */
  display(output: Output, id: string, update: boolean): void;
}

export function startTslab(connectionFile: string, runner: CellRunner): Kernel {
  let failure: { error: unknown } | undefined;
  const handler = createHandler(runner, (error) => (failure = { error }));
  const jupyter = module.require("tslab/dist/jupyter");
  const server: Server = new jupyter.ZmqServer(handler, connectionFile);

  function send(socket: Socket, parent: Message, type: string, content: Content): void {
    const message = parent.createReply();
    message.header.msg_type = type;
    message.content = content;
    message.signAndSend(server.connInfo.key, socket);
  }

  // tslab reports a failure on stderr alone, never numbers a cell, and drops the cells that come
  // within 200 ms of a failure even when asked to go on. So requests are served here.
  let [count, received, abortedUpTo] = [0, 0, 0];
  async function execute(message: Message): Promise<Content> {
    const publish = (type: string, content: Content): void =>
      send(server.iopub, message, type, content);
    const { code, silent, stop_on_error: stopOnError = true } = message.content;
    const numbered = { execution_count: silent ? count : ++count };
    publish("execute_input", { code, ...numbered });
    failure = undefined;
    try {
      await handler.handleExecuteImpl(
        message.content,
        (name, text) => publish("stream", { name, text }),
        (content, update) => publish(update ? "update_display_data" : "display_data", content),
      );
      return { status: "ok", ...numbered, payload: [], user_expressions: {} };
    } catch (error) {
      const report = describeError((failure ?? { error }).error);
      publish("error", report);
      if (stopOnError) abortedUpTo = await sleep(QUEUE_DRAIN_MS).then(() => received);
      return { status: "error", ...numbered, ...report };
    }
  }
  let queue = Promise.resolve();
  server.handleExecute = (socket, message) => {
    const turn = ++received;
    return (queue = queue.then(async () => {
      const reply = turn <= abortedUpTo ? { status: "aborted" } : await execute(message);
      send(socket, message, "execute_reply", reply);
    }));
  };
  server.handleCommInfoRequest = (socket, message) =>
    send(socket, message, "comm_info_reply", { status: "ok", comms: {} });

  server.bindSocket = (socket, port) => {
    // Sending is then immediate and unbounded: a burst loses nothing, and progress shows during a fit.
    socket.sendTimeout = socket.sendHighWaterMark = 0;
    const { transport, ip } = server.connInfo;
    // At once: a request that came while another socket was still binding could not be answered.
    socket.bindSync(`${transport}://${ip}${transport === "ipc" ? "-" : ":"}${port}`);
  };
  // A server or a timer that a cell started must not keep the kernel alive.
  server.close = () => void sleep(QUEUE_DRAIN_MS).then(() => process.exit(0));
  server.init().catch((error) => {
    console.error(error);
    process.exit(1);
  });

  return {
    display: ({ data, metadata = {} }, id, update) =>
      jupyter.lastWriteDisplayData({ data, metadata, transient: { display_id: id } }, update),
  };
}
