// The build writes manifest.js beside the other scripts. Its paths start at the top of the site.

export interface Bundle {
  path: string;
  parent: string;
}

export interface Manifest {
  book: string;
  is_named: boolean;
  former_books: string[];
  language: string;
  flat: boolean;
  relay: string;
  sheets: string;
  libraries: { qr?: string; mqtt?: string; ciphers?: string };
  runtime: string;
  lock: object;
  library: string;
  engine: string;
  bytes: number;
  games: Record<string, { module: string; bundles: Bundle[] }>;
}

export declare const manifest: Manifest;
