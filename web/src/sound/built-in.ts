type Device = Pick<MediaDeviceInfo, "kind" | "label" | "deviceId">;

const BUILT_IN = /^(iPhone|iPad)\b|^Speakerphone/i;
/** Android lists these whatever is connected. */
const STANDING = /^(Default|Headset earpiece)/i;

/**
 * The phone's own microphone, where there is another. A phone prefers the car's, which points at the
 * driver and makes the speakers sound like a telephone.
 */
export function builtIn(devices: Device[]): string | undefined {
  const inputs = devices.filter(
    ({ kind, label }) => kind === "audioinput" && !STANDING.test(label),
  );
  return inputs.length > 1 ? inputs.find(({ label }) => BUILT_IN.test(label))?.deviceId : undefined;
}
