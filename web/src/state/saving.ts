// Hands a file to the user.

/** Some browsers read the file only once the user has chosen where it goes. */
const KEEP_FILE_MS = 60_000;

export function save(name: string, content: Uint8Array | string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}
