import { readSource } from "../state/sources.ts";

/** A text field is slow with more. */
const MOST_BYTES = 1 << 20;

/** `undefined` for a file that a text field would spoil, such as one in another encoding. */
export async function editableText(
  source: string,
): Promise<{ name: string; text: string } | undefined> {
  try {
    const { name, bytes } = await readSource(source);
    if (bytes.length > MOST_BYTES) return undefined;
    return { name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    return undefined;
  }
}
