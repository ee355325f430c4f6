// `npm run check` fails if the stand-in offers a name that Foundry's typings do not declare.

import type * as combat from "./combat.mjs";
import type * as documents from "./documents.mjs";
import type * as globals from "./globals.mjs";
import type * as windows from "./interface.mjs";
import type * as journal from "./journal.mjs";
import type * as world from "./world.mjs";

type Extra<Fake, Real> = Exclude<keyof Fake, keyof NonNullable<Real> | "_onClose" | number>;
type None<Names extends never> = Names;

export type Checks = [
  // @ts-expect-error: the check itself works.
  None<Extra<documents.User & { madeUp: true }, User>>,
  None<Extra<documents.User, User>>,
  None<Extra<documents.Actor, Actor>>,
  None<Extra<documents.ActiveEffect, ActiveEffect>>,
  None<Extra<documents.Item, Item>>,
  None<Extra<documents.TokenDocument, TokenDocument>>,
  None<Extra<documents.Token, foundry.canvas.placeables.Token>>,
  None<Extra<combat.Combat, Combat>>,
  None<Extra<combat.Combatant, Combatant>>,
  None<Extra<combat.CombatTracker, typeof ui.combat>>,
  None<Extra<documents.Scene, Scene>>,
  None<Extra<documents.Scene["grid"], Scene["grid"]>>,
  None<Extra<journal.JournalEntry, JournalEntry>>,
  None<Extra<journal.JournalEntryPage, JournalEntryPage>>,
  None<Extra<documents.Macro, Macro>>,
  None<Extra<documents.ChatMessage, ChatMessage>>,
  None<Extra<typeof documents.ChatMessage, typeof ChatMessage>>,
  None<Extra<typeof documents.Roll, typeof Roll>>,
  None<Extra<documents.Users, typeof game.users>>,
  None<Extra<documents.Collection, typeof game.messages>>,
  None<Extra<windows.ApplicationV2, foundry.applications.api.ApplicationV2>>,
  None<Extra<windows.ClientSettings, typeof game.settings>>,
  None<Extra<typeof windows.notifications, typeof ui.notifications>>,
  None<Extra<typeof world.Hooks, typeof Hooks>>,
  None<Extra<typeof globals.game, typeof game>>,
  None<Extra<typeof globals.game.socket, typeof game.socket>>,
  None<Extra<typeof globals.foundry.utils, typeof foundry.utils>>,
  None<Extra<typeof globals.foundry.documents, typeof foundry.documents>>,
  None<Extra<typeof globals.CONFIG, typeof CONFIG>>,
  None<Extra<typeof globals.CONST, typeof CONST>>,
  None<Extra<typeof globals.canvas.tokens, typeof canvas.tokens>>,
];
