#pragma once

// Fork Awesome's glyphs, or plain text in a build without that font.
namespace carom::icons {

constexpr const char* glyph([[maybe_unused]] const char* icon, [[maybe_unused]] const char* text) {
#ifdef CAROM_HAS_ICONS
  return icon;
#else
  return text;
#endif
}

inline constexpr const char* kPlay = glyph("\uf04b", ">");
inline constexpr const char* kPause = glyph("\uf04c", "||");
inline constexpr const char* kStep = glyph("\uf051", ">|");
inline constexpr const char* kRestart = glyph("\uf049", "|<");
inline constexpr const char* kRotate = glyph("\uf021", "R");
inline constexpr const char* kUndo = glyph("\uf0e2", "«");
inline constexpr const char* kRedo = glyph("\uf01e", "»");
inline constexpr const char* kPlus = glyph("\uf067", "+");
inline constexpr const char* kMinus = glyph("\uf068", "−");
inline constexpr const char* kFolder = glyph("\uf07b", "/");
inline constexpr const char* kFile = glyph("\uf016", "·");
inline constexpr const char* kParentFolder = glyph("\uf062", "..");
inline constexpr const char* kHome = glyph("\uf015", "~");

inline constexpr const char* kLock = glyph("\uf023", "locked");
inline constexpr const char* kTrash = glyph("\uf1f8", "×");
inline constexpr const char* kWarning = glyph("\uf071", "!");
inline constexpr const char* kInfo = glyph("\uf05a", "i");
inline constexpr const char* kSidebar = glyph("\uf0db", "");
inline constexpr const char* kSearch = glyph("\uf002", "");

inline constexpr const char* kOpen = glyph("\uf0d7", "↓");
inline constexpr const char* kFolded = glyph("\uf0da", "→");
inline constexpr const char* kBox = glyph("\uf1b2", "");
inline constexpr const char* kFloor = glyph("\uf00a", "");
inline constexpr const char* kImpact = glyph("\uf066", "");
inline constexpr const char* kLight = glyph("\uf0eb", "");
inline constexpr const char* kCamera = glyph("\uf030", "");
inline constexpr const char* kSettings = glyph("\uf013", "");
inline constexpr const char* kTree = glyph("\uf0e8", "");
inline constexpr const char* kForce = glyph("\uf063", "");
inline constexpr const char* kMove = glyph("\uf047", "M");
inline constexpr const char* kVelocity = glyph("\uf124", "V");
inline constexpr const char* kLink = glyph("\uf0c1", "L");
inline constexpr const char* kJoint = glyph("\uf08d", "J");
inline constexpr const char* kPin = glyph("\uf041", "P");
inline constexpr const char* kMagnet = glyph("\uf076", "#");
inline constexpr const char* kEye = glyph("\uf06e", "…");

inline constexpr const char* kSliders = glyph("\uf1de", "");
inline constexpr const char* kGauge = glyph("\uf0e4", "");
inline constexpr const char* kGraph = glyph("\uf1fe", "");
inline constexpr const char* kRuler = glyph("\uf07e", "");
inline constexpr const char* kKeys = glyph("\uf11c", "");
inline constexpr const char* kRule = glyph("\uf0e7", "");
inline constexpr const char* kCopies = glyph("\uf0c5", "");
inline constexpr const char* kEdit = glyph("\uf040", "…");
inline constexpr const char* kSave = glyph("\uf019", "↓");
inline constexpr const char* kImport = glyph("\uf093", "↑");
inline constexpr const char* kWhole = glyph("\uf065", "↔");
inline constexpr const char* kGallery = glyph("\uf009", "");

inline constexpr const char* kClose = glyph("\uf00d", "×");

}  // namespace carom::icons
