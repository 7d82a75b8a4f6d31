// What the server sends: src/tools/view/ makes the views, and src/review/questions.cpp the rest.

/**
 * @typedef {"=" | "-" | "+"} Mark
 * @typedef {{ mark: Mark | "~", line: number, runs: [Mark, string][] }} Row
 * @typedef {{ section: string, rows: Row[] }} Hunk
 *
 * @typedef {object} Picture Placed in its scene's coordinates.
 * @property {string} src A data URL.
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {boolean} [lineArt] A dark theme may invert it.
 * @property {boolean} [rough] There is a sharper one.
 *
 * @typedef {[x: number, y: number, width: number, height: number]} Box
 * @typedef {{ change: "added" | "removed" | "edited", label: string, was?: string, before?: Box, after?: Box }} Item
 *
 * @typedef {"created" | "modified" | "moved" | "deleted" | "restored"} Action
 * @typedef {{ path: string, action: Action, from?: string, kind?: "folder" }} FileHeading
 *
 * @typedef {object} FileContents
 * @property {boolean} [followed] Only its references changed.
 * @property {number} [bytesBefore]
 * @property {number} [bytesAfter]
 * @property {boolean} [binary]
 * @property {Hunk[]} [hunks]
 * @property {boolean} [cut] There are more hunks.
 * @property {Picture} [before]
 * @property {Picture} [after]
 * @property {Item[]} [items] What differs between two drawings.
 * @property {number} [itemCount]
 * @property {number} [movedCount]
 * @property {string} [problem] Why a picture is missing.
 *
 * @typedef {FileHeading & FileContents} FileView
 * @typedef {{ fileCount: number, followedCount: number, files: FileView[] }} ChangeView
 * @typedef {{ path: string, picture: Picture }} DrawingView
 * @typedef {{ first?: number, whole?: boolean }} Viewing
 *
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} time
 * @property {string} tool
 * @property {string} client
 * @property {string} summary
 * @property {FileHeading} [lead]
 * @property {number} fileCount
 * @property {number} followedCount
 * @property {string} undoneBy
 * @property {boolean} partlyUndone
 * @property {boolean} undoable
 * @property {number} undoCount How many changes it took back.
 * @property {Entry} [undid]
 *
 * @typedef {{ id: string, through?: boolean, skipConflicts?: boolean }} UndoWish
 *
 * @typedef {object} Preview
 * @property {ChangeView} view
 * @property {string} newest
 * @property {number} [changeCount]
 * @property {string[]} [merged]
 * @property {number} [mergedCount]
 * @property {string[]} [skipped]
 * @property {number} [skippedCount]
 * @property {{ path: string }[]} [leftBroken]
 * @property {{ path: string }[]} [leftAlone]
 *
 * @typedef {{ later: Entry[], state: "edited" | "gone" | "taken" | "emptied", since?: FileView }} Obstacle
 * @typedef {{ check: string, path: string, line?: number, detail: string, suggestion?: string }} Finding
 * @typedef {{ counts: Record<string, number>, findings: Finding[], nextCursor?: string, notice?: string }} Health
 * @typedef {{ name: string, label: string, labels: string[], canUndo: boolean, scoped: boolean }} Vault
 *
 * @typedef {object} Questions Each one's arguments and answer.
 * @property {[{}, Vault]} vault
 * @property {[{ limit: number, olderThan?: string, path?: string, text?: string }, { changes: Entry[], more: boolean }]} changes
 * @property {[{ id: string }, Entry]} entry
 * @property {[{ id: string } & Viewing, ChangeView]} files
 * @property {[UndoWish & Viewing, Preview]} preview
 * @property {[UndoWish & { newest: string, consent?: string }, { changeId?: string, outdated?: boolean, question?: string, consent?: string }]} undo
 * @property {[{ id: string, path: string }, Obstacle]} obstacle
 * @property {[{ checks?: string[], limit?: number, cursor?: string }, Health]} health
 */

export {};
