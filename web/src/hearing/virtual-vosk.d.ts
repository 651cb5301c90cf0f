/** The parts of Vosk's WebAssembly module that we use. `build/vosk.ts` provides it. */
declare module "virtual:vosk" {
  export interface Recognizer {
    $$: { ptr: number };
    AcceptWaveform(address: number, samples: number): boolean;
    FinalResult(): string;
    delete(): void;
  }

  export interface Vosk {
    Model: new (folder: string) => object;
    Recognizer: new (model: object, rate: number, grammar: string) => Recognizer;
    SetLogLevel(level: number): void;
    FS: {
      mkdirTree(path: string): void;
      writeFile(path: string, bytes: Uint8Array, options: { canOwn: true }): void;
      unlink(path: string): void;
    };
    HEAP32: Int32Array;
    HEAPF32: Float32Array;
    _malloc(bytes: number): number;
    _free(address: number): void;
  }

  export default function loadVosk(options: {
    locateFile(): string;
    printErr(line: string): void;
  }): Promise<Vosk>;
}
