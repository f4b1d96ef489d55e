// The least that a game imports. The bundle's size is measured on this.
export { addCharacter, createLevel, stepCharacters, withCharacters } from '../../dist/index.js';
