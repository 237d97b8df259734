/** What a runner needs to begin. It fetches everything else over HTTP. */
export interface Launch {
  serverUrl: string;
  /** Good for one attempt of one job. */
  secret: string;
}

export interface Runner {
  /** Resolves, once the runner is gone, to a sentence on how it went. */
  ended: Promise<string>;
  kill(): void;
}

/** Somewhere that runners can be started. */
export interface Executor {
  slots: number;
  start(launch: Launch): Runner;
}
