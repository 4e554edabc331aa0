export { applyAuth } from './apply.js';
export { listProfiles, removeProfile, saveProfile } from './store.js';
export { login } from './tokens.js';
