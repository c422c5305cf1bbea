// The native functions that the libraries in assets/ build on.

type Action = (...values: any[]) => unknown;

export interface FileRequest {
  /** Node's name for the call, such as "readFile". */
  name: string;
  path: string;
  target?: string;
  data?: ArrayBuffer;
  size?: number;
  descriptor?: number;
  /** -1 for the end of the file. */
  offset?: number;
  recursive?: boolean;
  forced?: boolean;
  writes?: boolean;
  creates?: boolean;
  truncates?: boolean;
  exclusive?: boolean;
  asBytes?: boolean;
  promised?: boolean;
}

/** A failure has the first four fields, and a success those of the rest that apply. */
export interface FileReply {
  message: string;
  errno: number;
  code: string;
  syscall: string;
  bytes: ArrayBuffer;
  size: number;
  isFolder: boolean;
  descriptor: number;
}

export interface FoundModule {
  /** A path, or a name with Node's prefix. */
  name: string;
  isMissing: boolean;
  isNew: boolean;
  isCommonJs: boolean;
  /** How deep its imports go, and how deep the files that Node's loader reads. */
  levels: number;
  fileLevels: number;
  handle: number;
}

/** See io/computations.h. */
export interface Computation {
  kind: 'hash' | 'hmac' | 'pbkdf2' | 'scrypt' | 'random' | 'deflate' | 'inflate' | 'encrypt' | 'decrypt';
  /** Node's name for the call, if it goes to the pool. */
  call?: string;
  digest?: string;
  input?: ArrayBuffer;
  salt?: ArrayBuffer;
  rounds?: number;
  blockSize?: number;
  lanes?: number;
  mostMemory?: number;
  size?: number;
  windowBits?: number;
  level?: number;
  cipher?: string;
  iv?: ArrayBuffer;
  vouched?: ArrayBuffer;
  tag?: ArrayBuffer;
  isPiece?: boolean;
  done?: number;
}

export interface Computed {
  bytes: ArrayBuffer;
  /** Empty unless it failed. */
  failure: string;
  status: number;
  hasSurplus: boolean;
}

export interface Port {
  connect(other: Port): void;
  post(deliver: () => void): void;
  setStarted(started: boolean): void;
  setRef(hasRef: boolean): void;
  close(): void;
}

type Hearer = (event: string, text: string) => void;

/** Either side of a worker; io/workers.h says what it does. The first four are of that side's port. */
export interface Worker {
  post(text: string): void;
  setStarted(started: boolean): void;
  setRef(hasRef: boolean): void;
  close(): void;
  readonly id: number;
  hold(hasRef: boolean): void;
  expectOnline(): boolean;
  terminate(): void;
}

export interface Failure {
  errno: number;
  code: string;
}

/** io/sockets.h says what these two do. */
export interface Socket {
  setListener(hear: (event: string, detail: any) => void): void;
  connect(port: number): void;
  localPort(): number;
  remotePort(): number;
  setReading(reading: boolean): void;
  setRef(hasRef: boolean): void;
  setNoDelay(noDelay: boolean): void;
  askForMore(): void;
  write(bytes: ArrayBuffer): Failure | undefined;
  shutDown(): void;
  close(abruptly: boolean): void;
}

export interface Server {
  localPort(): number;
  setRef(hasRef: boolean): void;
  close(): void;
}

export interface Timer {
  unref(): Timer;
}

// guard.c, errors.c
export function guard<T extends object>(object: T, name: string): T;
/** The name, if this link of a prototype chain is a guard. */
export function guardedAs(link: object): string | undefined;
export function unsupported(feature: string): never;
export function refuse(reason: string): never;
/** ERR_INVALID_ARG_TYPE. The text describes a crash; the program cannot read it. */
export function badArgument(text: string): TypeError;
/** Reading its message now refuses the exercise. The text describes a crash. */
export function hideMessage<T extends Error>(error: T, text: string): T;
/** A library that catches an error must pass it through this before it looks at it. */
export function screen<T>(thrown: T): T;
export function mainText(): string;

// reflection.c
export function isOfNode(value: unknown): boolean;
/** Whether it has any property of its own. */
export function hasKeys(object: object): boolean;
/** Only libraries may read this inherited property. */
export function keepFromPrograms(prototype: object, property: string, feature: string): void;

// unknowns.c; loop/chance.h explains them
export function random(): number;
export function either<T>(usual: T, other: T): T;
export function quirk(): number;
/** Returns this text of encoded bytes, which is one blank if it varies. */
export function asOneValue(text: string): string;
export function calendarShift(): number;
/** Call this before anything that depends on the time zone. */
export function useLocalZone(): void;

// text.c
export function encode(text: string): ArrayBuffer;
export function decode(bytes: ArrayBuffer): string;
export function isWide(codePoint: number): boolean;

// process.c
/** Reading it makes the runner try another; see folder.h. */
export const folder: string;
export const mainFile: string;
export let exitCode: number | undefined;
/** Set by the process library, for the events that the runtime emits. */
export let emitNow: Action;
export function programTick(callback: Action, ...values: unknown[]): void;
/** These three are for Node's own code; see loop/own_tasks.h. */
export function nextTick(callback: Action, ...values: unknown[]): void;
export function labelEvent(event: string): void;
export function disownTimer(): void;
export function exit(): never;
/** Where a scenario uses a student's code, the first prints nothing. */
export function write(text: string): void;
export function writeAsConsole(text: string): void;
/** Set by libraries. While the first is true, printing refuses the program. */
export let isOutputEnded: boolean | undefined;
export let hearsOfOutput: boolean | undefined;
export let pipesIntoOutput: boolean | undefined;
export function writeError(text: string): void;
export function now(): number;
export function uptime(): number;
export function defersListeners(): boolean;
export function postponesClose(): boolean;
export function newSerial(): number;

// versions.c. None may be read while a library loads.
export const nodeMajor: number;
export const wholeFileInATrip: boolean;
export const sortSeeksRunFrom: number;
export const marksFollowersFirst: boolean;
export const putsDoneFirst: boolean;
export const closesOnRejection: boolean;
export const checksPathsAtOnce: boolean;
export const bracketsSymbolKeys: boolean;

// timers.c
export function setTimeout(callback: Action, delay?: number, ...values: unknown[]): Timer;
export function setInterval(callback: Action, delay?: number, ...values: unknown[]): Timer;
export function setImmediate(callback: Action, ...values: unknown[]): Timer;
export function clearTimeout(timer?: Timer): void;
export function clearInterval(timer?: Timer): void;
export function clearImmediate(timer?: Timer): void;

// promises.c
/** Pending, fulfilled or rejected; undefined for anything but a promise. */
export function promiseState(value: unknown): 0 | 1 | 2 | undefined;
export function hasJobs(): boolean;
export function promiseResult(promise: unknown): unknown;

// files.c, ports.c
export function fileNow(request: FileRequest): FileReply;
export function fileStart(request: FileRequest, done: (reply: FileReply) => void): void;
export function openPort(onClose: () => void): Port;

// es_modules.c
export function findModule(importer: string, specifier: string): FoundModule;
export function evaluateModule(handle: number): Promise<void>;
export function exportsOfModule(handle: number): { namespace: any };

// computations.c
export function computeNow(request: Computation): Computed;
export function computeStart(request: Computation, done: (result: Computed) => void): void;
export function knowsDigest(name: string): boolean;
export function lookUp(done: () => void): void;
/** Holds the thread for any time up to this. */
export function workUpTo(ms: number): void;

// workers.c
/** In a worker: its workerData and its environment, packed. */
export const startData: string | undefined;
export function startWorker(file: string, startData: string, hear: Hearer): Worker;
export function joinParent(hear: Hearer): Worker;

// sockets.c
export function openSocket(): Socket;
export function keepsUnusedSocket(): boolean;
export function newConnectionIsIdle(): boolean;
export function nextToClose(count: number): number;
/** Undefined if the port is taken. */
export function openServer(
  port: number,
  hear: (event: string, accepted: Socket) => void,
): Server | undefined;

// arrays.c
/** The engine's own. */
export function sort(this: unknown[], compare: Action): unknown[];

// globals.c, modules.c
export const Date: DateConstructor;
export function functionText(this: Function): string;
export function isProxy(value: unknown): boolean;
export function newRequire(file: string): Action;
