/**
 * Where a file that ships with Quay is, given its path in the package. The build moves code between files, but
 * keeps all of it two folders deep, as this file is.
 */
export function shipped(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}
