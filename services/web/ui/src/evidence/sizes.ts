export const MIB = 1024 ** 2;
export const MOST_BYTES = 2048 * MIB;

export function sizeInWords(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  const number = (bytes / 1024 ** power).toLocaleString(undefined, { maximumFractionDigits: 1 });
  return `${number} ${["bytes", "KiB", "MiB", "GiB"][power] ?? ""}`;
}
