import { Nights } from '@fairground/client';
import { api } from '../api/identity.ts';

/** It is a file of its own so that the hall need not load a game night's schemas. */
export const createNight: Nights['create'] = (request) => new Nights(api()).create(request);
