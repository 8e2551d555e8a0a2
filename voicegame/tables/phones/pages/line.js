// Carries sound between the speaker page and the game, as audio/remote.py describes. It uses a
// WebSocket, or requests where none opens.

import { joined } from "/sound.js";

const HEADER = 16;
const PATIENCE_MS = 3000;
const SOCKET_MS = 1500;
const MOST_WAITING = 40;

export class Line {
  // `onEnd` gets the game's reason, or none if the game is out of reach.
  constructor(onSound, onEnd) {
    Object.assign(this, { onSound, onEnd, waiting: [], confirmed: null, aborter: new AbortController() });
  }

  async open(start, onToken) {
    this.expectNews(start.token ? PATIENCE_MS : 15 * PATIENCE_MS); // After wrong numbers, it takes its time.
    try {
      const response = await this.post("/speaker/start", JSON.stringify(start));
      const { token, why } = await response.json();
      if (!token) return this.end(why);
      this.token = token;
      onToken(token);
      this.socket = await this.openSocket();
      this.ready = !this.ended;
      this.expectNews(PATIENCE_MS);
    } catch {
      this.end();
    }
  }

  openSocket() {
    return new Promise((resolve) => {
      const socket = Object.assign(new WebSocket(`wss://${location.host}/speaker/sound`), { binaryType: "arraybuffer" });
      const giveUp = () => {
        socket.onclose = null;
        socket.close();
        resolve(null);
      };
      const timer = setTimeout(giveUp, SOCKET_MS);
      socket.onclose = giveUp;
      socket.onmessage = ({ data }) => this.take(data);
      socket.onopen = () => {
        clearTimeout(timer);
        if (this.ended) return giveUp();
        socket.onclose = () => this.end();
        socket.send(this.token);
        resolve(socket);
      };
    }).catch(() => null);
  }

  send(piece) {
    if (!this.ready) return;
    const last = this.waiting[this.waiting.length - 1];
    if (this.waiting.length === MOST_WAITING || (last && last.at + last.sound.length !== piece.at)) this.waiting = [];
    this.waiting.push(piece);
    if (this.socket) this.socket.send(this.packet());
    else if (!this.posting) this.postAll();
  }

  async postAll() {
    this.posting = true;
    try {
      while (this.ready && this.waiting.length) {
        const response = await this.post("/speaker/sound", this.packet());
        if (!response.ok) return this.end();
        this.take(await response.arrayBuffer());
      }
    } catch {
      this.end();
    }
    this.posting = false;
  }

  post(path, body) {
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : {};
    return fetch(path, { method: "POST", body, headers, signal: this.aborter.signal });
  }

  packet() {
    const [{ at }] = this.waiting;
    const sound = joined(this.waiting.splice(0).map((piece) => piece.sound));
    const packet = new ArrayBuffer(HEADER + sound.byteLength);
    if (this.confirmed === null) this.confirmed = at;
    new Float64Array(packet, 0, 2).set([at, this.confirmed]);
    new Int16Array(packet, HEADER).set(sound);
    return packet;
  }

  take(reply) {
    if (this.ended) return;
    const [confirmed, at] = new Float64Array(reply, 0, 2);
    this.confirmed = confirmed;
    this.expectNews(PATIENCE_MS);
    this.onSound({ at, sound: new Int16Array(reply, HEADER) });
  }

  expectNews(withinMs) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.end(), withinMs);
  }

  close() {
    Object.assign(this, { ended: true, ready: false });
    clearTimeout(this.timer);
    this.aborter.abort();
    if (this.socket) this.socket.close();
  }

  end(why) {
    if (this.ended) return;
    this.close();
    this.onEnd(why);
  }
}
