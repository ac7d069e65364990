// What a kit's stats and settings are called.

import { capitalize } from "../format.js";

/** @type {Record<string, string | undefined>} The names that MapleStory's players use, where they are not the kit's. */
const LABELS = {
  MHP: "Max HP",
  MMP: "Max MP",
  damage_multiplier: "Damage %",
  boss_damage_multiplier: "Boss damage %",
  final_damage_multiplier: "Final damage %",
  critical_rate: "Critical rate %",
  critical_damage: "Critical damage %",
  ignored_defence: "Ignored defence %",
  elemental_resistance: "Ignored resistance %",
  buff_duration: "Buff duration %",
  cooltime_reduce_rate: "Cooldown cut %",
  cooltime_reduce: "Cooldown cut, ms",
  attack_range_constant: "Weapon constant",
  level: "Character level",
  v_skill_level: "V skills",
  v_improvements_level: "Boost nodes",
  hexa_skill_level: "Origin skills",
  hexa_mastery_level: "HEXA masteries",
  hexa_improvements_level: "HEXA boosts",
  mob_level: "Boss level",
  armor: "Boss defence %",
};
const BOSS = ["mob_level", "armor", "level_advantage", "force_advantage"];

/**
 * @param {string} name
 * @returns {string}
 */
export function labelOf(name) {
  const [, stem, suffix] = /^(.+)_(multiplier|static)$/.exec(name) ?? [];
  return LABELS[name] ?? (stem ? `${labelOf(stem)}${suffix === "static" ? ", flat" : " %"}` : capitalize(name.replaceAll("_", " ")));
}

/** @param {string} setting */
export function groupOf(setting) {
  return BOSS.includes(setting) ? "Boss" : setting.endsWith("level") ? "Levels" : "Other settings";
}
