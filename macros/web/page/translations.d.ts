// The build writes translations.js beside the other scripts, in a folder for each language.

export declare const translations: {
  code: string;
  plurals: string;
  signs: string | string[];
  messages: Record<string, string | string[]>;
};
