import type { Failure } from "./protocol.ts";

/** A failure, as it is thrown. */
export class Problem extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Problem) return error.failure;
  return { message: error instanceof Error ? error.message : String(error) };
}
