// What `main.js` needs from the page's two sections, rooms and groups. Only the type checker loads this file.

import type { Child } from "./ui/dom.js";

export interface Screen {
  /** Its classes in the style sheets, joined by dots. Elements are kept while the first stays the same. */
  name: string;
  /** For the tab. */
  title: string;
  body: Child;
  /** When this or the name changes, the page scrolls to its top. */
  scene?: string;
  /** The game that it shows, whose rules the top bar offers. */
  kind?: string;
  /** Takes keys that are pressed outside any field. */
  press?(key: string): unknown;
}

export interface Section {
  /** Puts a new connection where the URL says. If a `Refusal` escapes, it is shown and the page reconnects. */
  enter(): Promise<void>;
  /** Takes each message that answers no request. */
  receive(news: any): void;
  screen(): Screen;
  /** Fetches what the screen lists: after entering, after each change of the URL, and every two seconds. */
  refresh?(): Promise<unknown>;
  /** The URL names another room or group, or none. A new connection follows. */
  exit?(): void;
}
