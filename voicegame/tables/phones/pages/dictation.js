// A button by which a player says a secret into their phone, and hears what the game has made of it.

import { h, recall, say } from "/dom.js";
import { joined, openSound } from "/sound.js";

const LONGEST_MS = 10000;

// `offer` is the state's `dictation`. Only the secure twin of the page gets a microphone.
export function dictation(offer, onWords) {
  if (!offer) return null;
  if (location.protocol !== "https:") {
    const link = `https://${location.hostname}:${offer}/#seat=${recall("token")}`;
    return h("p", { class: "hint" }, h("a", { href: link }, say("dictate_there")), ` ${say("certificate")}`);
  }
  const status = h("p", { class: "hint", role: "status" });
  const button = h("button", { type: "button", id: "dictate", class: "plain" }, say("dictate"));
  const record = async () => {
    const pieces = [];
    button.onclick = null;
    status.textContent = "";
    try {
      const sound = await openSound((piece) => pieces.push(piece.sound));
      button.textContent = say("dictate_done");
      await new Promise((done) => {
        button.onclick = done;
        setTimeout(done, LONGEST_MS);
      });
      button.textContent = "…";
      status.textContent = await readBack(sound, joined(pieces), onWords);
    } catch {
      status.textContent = say("no_microphone");
    }
    Object.assign(button, { textContent: say("dictate"), onclick: record });
  };
  button.onclick = record;
  return h("div", {}, button, status);
}

// Gives what the player is to be told.
async function readBack({ context, track, close }, body, onWords) {
  track.stop();
  const headers = { Authorization: `Bearer ${recall("token")}` };
  const heard = await fetch(`/dictation/${context.sampleRate}`, { method: "POST", body, headers }).then((r) => r.json()).catch(() => ({}));
  if (heard.text) onWords(heard.text);
  if (heard.sound) {
    const samples = new Int16Array(Uint8Array.from(atob(heard.sound), (byte) => byte.charCodeAt(0)).buffer);
    const buffer = context.createBuffer(1, samples.length, heard.rate);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
    const player = Object.assign(context.createBufferSource(), { buffer, onended: close });
    player.connect(context.destination);
    player.start();
  } else close();
  return heard.text ? "" : say("dictate_missed");
}
