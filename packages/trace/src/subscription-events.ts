// What the Events extension adds to a trace, beside its frames.
import type { Coded } from '@mcp-inspect/i18n';
import type { DeliveryMode, HeaderList } from '@mcp-inspect/protocol';
import type { Content, TextFields } from './events.ts';

/** A subscription that mcp-inspect keeps. Its `seq` is the subscription's id. */
export interface SubscriptionStartFields extends TextFields {
  type: 'subscription-start';
  name: string;
  mode: DeliveryMode;
  /** Exact JSON. */
  arguments: string;
  /** The callback of a webhook. */
  url?: string;
}

/** The subscription was interrupted and will go on, was stopped by the user, or failed. */
export interface SubscriptionStateFields extends TextFields {
  type: 'subscription-state';
  subscription: number;
  step: 'waiting' | 'stopped' | 'failed';
}

/** One HTTP request to the webhook receiver. `text` is its body. */
export interface WebhookFields extends Content {
  type: 'webhook';
  /** Absent if the path belongs to no subscription. */
  subscription?: number;
  method: string;
  /** The path that was requested. */
  url: string;
  headers: HeaderList;
  /** What the receiver answered. Only 200 means that the delivery was signed and taken. */
  status: number;
  /** Why it was refused. */
  reason?: string;
  reasonCoded?: Coded;
}

export type SubscriptionFields = SubscriptionStartFields | SubscriptionStateFields | WebhookFields;
