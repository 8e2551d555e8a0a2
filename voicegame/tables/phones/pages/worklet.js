// On the audio thread: hands over what is heard, and plays each sound at its place on one clock.

const QUANTUM = 128;
const PACKET = QUANTUM * Math.round((0.02 * sampleRate) / QUANTUM);
const RING = QUANTUM * Math.ceil((4 * sampleRate) / QUANTUM);

class Duplex extends AudioWorkletProcessor {
  constructor() {
    super();
    Object.assign(this, { ahead: new Float32Array(RING), heard: new Int16Array(PACKET), filled: 0, now: 0 });
    this.port.onmessage = ({ data }) => (data ? this.put(data) : this.ahead.fill(0));
  }

  put({ at, sound }) {
    const end = Math.min(sound.length, this.now + RING - at);
    for (let n = Math.max(0, this.now - at); n < end; n++) this.ahead[(at + n) % RING] = sound[n] / 32768;
  }

  // Time that passes without a microphone's sound leaves a gap, by which the game knows of it.
  process([[microphone]], [[loudspeaker]]) {
    const place = this.now % RING;
    loudspeaker.set(this.ahead.subarray(place, place + QUANTUM));
    this.ahead.fill(0, place, place + QUANTUM);
    this.now += QUANTUM;
    if (!microphone) this.filled = 0;
    else for (const sample of microphone) this.heard[this.filled++] = 32767 * Math.max(-1, Math.min(1, sample));
    if (this.filled === PACKET) {
      this.port.postMessage({ at: this.now - PACKET, sound: this.heard });
      this.filled = 0;
    }
    return true;
  }
}

registerProcessor("duplex", Duplex);
