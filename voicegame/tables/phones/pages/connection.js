// The connection to the game. It comes back by itself after a sleep, a reload or a lost network.

import { recall, remember } from "/dom.js";

const SILENCE_MS = 6000;
const LONGEST_RETRY_MS = 3000;
const REPLACED = 4000;

export class Connection {
  constructor(screen, code, onMessage, onOnline) {
    Object.assign(this, { screen, code, onMessage, onOnline });
    this.key = screen ? "screen-token" : "token";
    this.retryMs = 100;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && !this.refused) this.open(); // Its clock may have stood still.
    });
    for (const change of ["online", "offline"]) addEventListener(change, () => this.refused || this.open());
    this.open();
  }

  enter(code) {
    this.code = code;
    this.open();
  }

  send(message) {
    const open = this.socket.readyState === WebSocket.OPEN;
    if (open) this.socket.send(JSON.stringify(message));
    return open;
  }

  open() {
    clearTimeout(this.timer);
    const old = this.socket;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    this.socket = socket;
    if (old) old.close();
    this.refused = this.admitted = false;
    this.timer = setTimeout(() => this.lost(), SILENCE_MS);
    socket.onopen = () => {
      clearTimeout(this.timer); // After wrong codes, the answer takes its time.
      this.send({ type: "hello", code: this.code, token: recall(this.key), screen: this.screen });
    };
    socket.onmessage = ({ data }) => socket === this.socket && this.take(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (socket !== this.socket || this.refused) return;
      if (code !== REPLACED) return this.lost();
      clearTimeout(this.timer);
      this.onOnline(false);
    };
  }

  take(message) {
    if (message.type === "ping") this.send({ type: "pong", ping: message.ping, at: performance.now() });
    clearTimeout(this.timer);
    if (message.type === "welcome") {
      remember(this.key, message.token);
      // The code is this evening's. Sent again to the next game, it would count as a wrong one.
      Object.assign(this, { admitted: true, code: "", retryMs: 100 });
    }
    this.refused = !this.admitted;
    if (this.admitted) this.timer = setTimeout(() => this.lost(), SILENCE_MS);
    this.onOnline(true);
    if (message.type !== "ping") this.onMessage(message, this.admitted);
  }

  lost() {
    clearTimeout(this.timer);
    this.onOnline(false);
    this.timer = setTimeout(() => this.open(), this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }
}
