import { z } from 'zod';
import { rememberedStore } from '../arcade/store.ts';

/** The id of the tournament whose matches this tab is taken to. It is apart, so that the usher loads only when needed. */
export const enteredTournament = rememberedStore('tournament', z.string().nullable(), null, 'tab');
