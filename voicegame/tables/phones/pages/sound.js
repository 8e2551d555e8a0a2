// Opens the microphone and the loudspeaker. It must be called from a tap.

// The game takes its own voice out, and a browser's filters would take the players' with it.
const UNFILTERED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };

export async function openSound(onHeard) {
  const context = new (window.AudioContext || window.webkitAudioContext)({ latencyHint: "interactive" });
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: UNFILTERED });
    const [track] = stream.getAudioTracks();
    await context.audioWorklet.addModule("/worklet.js");
    const node = new AudioWorkletNode(context, "duplex", { outputChannelCount: [1], channelCount: 1, channelCountMode: "explicit" });
    const source = context.createMediaStreamSource(stream);
    source.connect(node).connect(context.destination);
    // A locked screen or a call mutes the track.
    node.port.onmessage = ({ data }) => track.muted || track.readyState !== "live" || onHeard(data);
    await context.resume();
    const close = () => {
      node.port.onmessage = null;
      track.stop();
      return context.close();
    };
    return { context, track, source, close, play: (piece) => node.port.postMessage(piece) };
  } catch (error) {
    context.close();
    throw error;
  }
}

export function joined(sounds) {
  const whole = new Int16Array(sounds.reduce((count, { length }) => count + length, 0));
  sounds.reduce((place, sound) => {
    whole.set(sound, place);
    return place + sound.length;
  }, 0);
  return whole;
}
