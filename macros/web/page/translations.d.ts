// Types the messages that the build writes for each language.

export declare const translations: {
  code: string;
  plurals: string;
  signs: string | string[];
  messages: Record<string, string | string[]>;
};
