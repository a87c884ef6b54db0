//! The phrases of section headings, in lower case and without punctuation, with commas between them.

use crate::model::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sense {
    Kind(Kind),
    /// Names a kind only where no other word of the heading does: "New deprecations" are deprecations.
    Hint(Kind),
    /// Says that there are changes, but not of what kind.
    Changes,
    Action,
    /// Asks for action only as the whole heading: "Migration", but not "Volume migration is beta".
    ActionAlone,
    Downloads,
    /// Lists of people and of other releases.
    NotNotes,
    /// Prose about the release as a whole.
    Overview,
    /// Prose that a reader should see before upgrading, but that is no task.
    Notice,
    Filler,
}

pub const PHRASES: &[(Sense, &str)] = &[
    (
        Sense::Action,
        "breaking, breaking change, breaking changes, break changes, disruptive changes, breakage, action required, actions required, required action, \
         required actions, action needed, requires action, urgent, upgrade notes, upgrade note, upgrading notes, upgrade guide, \
         upgrade checklist, pre upgrade, upgrade instructions, upgrade requirements, upgrade steps, upgrade warning, upgrading, how to upgrade, before upgrading, \
         before upgrade, before you upgrade, migration guide, migration notes, migration steps, migrating, incompatible, \
         incompatibility, incompatibilities, incompatable, incompatabilities, compatibility note, compatibility notes, \
         compatibility breaks, bc break, bc breaks, api break, api breaks, abi break, semver major, \
         inkompatible, inkompatibilitäten, changements cassants, changements incompatibles, rupture, ruptures, non rétrocompatibles, rompen la compatibilidad, incompatibles, \
         cambios disruptivos, incompatíveis, incompatibili, несовместимые, ломающие, критические изменения, 호환성 깨짐, 주요 변경 사항, \
         非兼容, 不兼容, 破坏性, 破壞性, 重大变更, 重大變更, 升级注意, 升级必读, 升级指南, 破壊的, 非互換, 互換性のない",
    ),
    (
        Sense::Kind(Kind::Security),
        "security, security fix, security fixes, security update, security updates, security advisory, security advisories, \
         vulnerability, vulnerabilities, cve, cves, ghsa, sicherheit, sécurité, seguridad, segurança, sicurezza, beveiliging, \
         bezpieczeństwo, безопасность, 보안, 安全, セキュリティ, 脆弱性",
    ),
    (
        Sense::Kind(Kind::Removal),
        "removed, removal, removals, remove, removing, dropped, deleted, entfernt, supprimé, supprimés, suppressions, retiré, \
         eliminado, eliminados, removido, removidos, rimosso, rimossi, verwijderd, usunięte, usunięto, удалено, 삭제, 제거, 移除, 删除, 刪除, 削除",
    ),
    (
        Sense::Kind(Kind::Deprecation),
        "deprecated, deprecation, deprecations, deprecate, obsolete, veraltet, déprécié, dépréciés, dépréciations, obsolète, \
         obsoleto, obsoletos, depreciado, descontinuado, deprecato, verouderd, przestarzałe, устарело, устаревшее, 지원 중단, \
         废弃, 弃用, 棄用, 非推奨, 廃止",
    ),
    (
        Sense::Kind(Kind::KnownIssue),
        "known issue, known issues, known bugs, known problems, known limitations, errata, bekannte probleme, problèmes connus, \
         problemas conocidos, problemas conhecidos, problemi noti, известные проблемы, 알려진 문제, 已知问题, 已知問題, 既知の問題",
    ),
    (Sense::ActionAlone, "migration, migrations, 迁移"),
    (Sense::Kind(Kind::ApiChange), "api change, api changes, api updates, api additions"),
    (
        Sense::Kind(Kind::Feature),
        "added, add, additions, addition, feature, features, feat, enhance, enhancement, enhancements, implemented, usecase, \
         hinzugefügt, funktionen, \
         neuerungen, ajouté, ajoutés, ajouts, ajout, nouveautés, fonctionnalités, añadido, añadidos, agregado, novedades, funcionalidades, \
         características, adicionado, adicionados, novidades, aggiunto, aggiunte, novità, funzionalità, toegevoegd, dodane, dodano, \
         добавлено, возможности, 추가, 기능, 新增, 新特性, 新功能, 特性, 功能, 添加, 追加, 新機能, 機能",
    ),
    (
        Sense::Kind(Kind::Fix),
        "fixed, fix, fixes, bug, bugs, bugfix, bugfixes, bug fix, bug fixes, regression, regressions, hotfix, hotfixes, corrections, \
         resolved issues, issues resolved, behoben, fehlerbehebungen, korrekturen, corrigé, corrigés, correctifs, correction, \
         corregido, corregidos, arreglado, correcciones, corrigido, correções, consertado, corretto, correzioni, risolto, opgelost, \
         naprawione, naprawiono, poprawki, исправлено, исправления, 수정, 버그, 修复, 修復, 修正, 不具合, バグ",
    ),
    (
        Sense::Kind(Kind::Performance),
        "performance, perf, optimization, optimizations, optimisation, optimisations, speedups, leistung, performances, rendimiento, \
         desempenho, prestazioni, wydajność, производительность, 성능, 性能, パフォーマンス",
    ),
    (
        Sense::Kind(Kind::Documentation),
        "documentation, docs, doc, dokumentation, documentación, documentação, documentazione, documentatie, dokumentacja, \
         документация, 문서, 文档, 文檔, ドキュメント",
    ),
    (
        Sense::Kind(Kind::Dependency),
        "dependencies, dependency, deps, abhängigkeiten, dépendances, dependencias, dependências, dipendenze, zależności, \
         зависимости, 의존성, 依赖, 依賴, 依存",
    ),
    (
        Sense::Hint(Kind::Change),
        "changed, improve, improvement, improvements, improved, modified, updated, revert, reverts, reverted, geändert, verbesserungen, modifié, \
         modifiés, améliorations, cambiado, modificado, mejoras, alterado, melhorias, modificato, miglioramenti, gewijzigd, zmienione, \
         zmieniono, изменено, улучшения, 변경, 개선, 优化, 優化, 改进, 改善, 变更, 變更, 変更",
    ),
    (
        Sense::Hint(Kind::Feature),
        "new, neu, neue, nouveau, nouvelles, nuevo, nuevas, novo, novas, nuove, nieuw, nowe, новое, новые, 새로운",
    ),
    (
        Sense::Hint(Kind::Other),
        "other, others, misc, miscellaneous, chore, chores, maintenance, cleanup, cleanups, housekeeping, internal, internals, refactor, \
         refactoring, refactors, test, tests, testing, failing test, ci, continuous integration, build, build system, style, styles, styling, \
         uncategorized, trivial, sonstiges, autres, divers, otros, outros, altro, overig, inne, прочее, 기타, 其他, 其它, 重构, その他",
    ),
    (
        Sense::Changes,
        "change, changes, changelog, changelogs, changelist, change log, what s changed, what s new, whats new, updates, highlights, \
         highlighted, themes, notes, note, commits, pull requests, prs, news, history, änderungen, changements, modifications, cambios, \
         alterações, mudanças, modifiche, wijzigingen, zmiany, изменения, 사항, 更新, 日志, 内容",
    ),
    (Sense::Downloads, "download, downloads, binaries, checksums, artifacts, release assets, 下载, ダウンロード"),
    (
        Sense::NotNotes,
        "contributors, contributor, committers, thanks, thank you, credits, acknowledgements, acknowledgments, sponsors, \
         backers, release team, release managers, brought to you, hall of fame, \
         previous releases, table of contents, contents, statistics, commit statistics, commit details, mitwirkende, contributeurs, remerciements, colaboradores, \
         участники, 기여자, 贡献者, 鸣谢, 致谢, 貢献者",
    ),
    (Sense::Notice, "important, warning, warnings, notice, notices, attention, caution, caveats, 注意"),
    (Sense::Overview, "overview, summary, introduction, about, tl dr, 概述, 概要"),
    (
        Sense::Filler,
        "a, additional, all, and, any, backward, backwards, before, behavior, behaviour, by, checklist, closed, code, content, detailed, details, \
         do, existing, experimental, external, for, from, full, general, go, in, included, information, issues, items, kind, \
         circuit breaking, line breaking, page breaking, tie breaking, word breaking, \
         list, main, major, merged, minor, more, must, no, non, not, notable, noteworthy, of, or, our, partial, patch, \
         possibly, potential, potentially, read, really, release, releases, required, section, series, significant, since, small, \
         special, steps, tasks, the, this, to, upcoming, update, upgrades, user, facing, various, version, very, \
         with, you, und, que, et, de, des, y, e, bugs, bogues, errores, erros, fehler, ошибок, и, 问题, 問題, 性, 的, の, な",
    ),
];

/// Emoji that stand for a sense at the start of a heading or a note.
pub const EMOJI: &[(Sense, &str)] = &[
    (Sense::Action, "💥"),
    (Sense::Notice, "⚠"),
    (Sense::Kind(Kind::Security), "🔒🔐🛡"),
    (Sense::Kind(Kind::Removal), "⚰"),
    (Sense::Kind(Kind::Deprecation), "🗑"),
    (Sense::Kind(Kind::Feature), "✨🚀🆕"),
    (Sense::Kind(Kind::Fix), "🐛🐞🚑🩹🪲"),
    (Sense::Kind(Kind::Performance), "⚡🐎🏎"),
    (Sense::Kind(Kind::Documentation), "📝📖📚"),
    (Sense::Kind(Kind::Dependency), "⬆⬇📌"),
    (Sense::Hint(Kind::Change), "♻💄"),
    (Sense::Hint(Kind::Other), "🌱👷🔧✅🎨🧹"),
];
