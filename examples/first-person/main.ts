// The page: the renderer, the mouse, the keys and the sound.
import { MathUtils, Timer, WebGLRenderer } from 'three';
import { axis, isHeld, show } from '../page.js';
import { createGame } from './game.js';

/** Hertz. */
const PITCHES = { grass: 90, stone: 260, wood: 150, metal: 620 };
const RADIANS_PER_PIXEL = 0.002;

/** A browser allows sound only after a click. */
let audio: AudioContext | undefined;

function thump(frequency: number): void {
  if (!audio) return;
  const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.03);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.2);
}

const { scene, camera, update, shoot } = createGame((surface) => {
  thump(PITCHES[surface]);
  show('step', surface);
});

const renderer = new WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
const canvas = document.body.appendChild(renderer.domElement);

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

canvas.addEventListener('mousedown', () => {
  audio ??= new AudioContext();
  if (!document.pointerLockElement) canvas.requestPointerLock();
  thump(1200);
  show('shot', shoot());
});

canvas.addEventListener('mousemove', ({ movementX, movementY }) => {
  if (!document.pointerLockElement) return;
  camera.rotation.y -= movementX * RADIANS_PER_PIXEL;
  camera.rotation.x = MathUtils.clamp(camera.rotation.x - movementY * RADIANS_PER_PIXEL, -1.5, 1.5);
});

const timer = new Timer();
renderer.setAnimationLoop(() => {
  const [right, forward] = [axis('KeyA', 'KeyD'), axis('KeyS', 'KeyW')];
  update(timer.update().getDelta(), { right, forward, jump: isHeld('Space'), crouch: isHeld('KeyC') });
  renderer.render(scene, camera);
});
