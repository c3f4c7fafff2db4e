#pragma once

// Fork Awesome's glyphs.
namespace carom::icons {

inline constexpr const char* kPlay = "\uf04b";
inline constexpr const char* kPause = "\uf04c";
inline constexpr const char* kStep = "\uf051";
inline constexpr const char* kRestart = "\uf049";
inline constexpr const char* kReset = "\uf021";
inline constexpr const char* kUndo = "\uf0e2";
inline constexpr const char* kRedo = "\uf01e";
inline constexpr const char* kPlus = "\uf067";
inline constexpr const char* kMinus = "\uf068";
inline constexpr const char* kFolder = "\uf07b";
inline constexpr const char* kFile = "\uf016";
inline constexpr const char* kParentFolder = "\uf062";
inline constexpr const char* kHome = "\uf015";
inline constexpr const char* kLeft = "\uf053";
inline constexpr const char* kRight = "\uf054";
inline constexpr const char* kUp = "\uf077";
inline constexpr const char* kDown = "\uf078";
inline constexpr const char* kHelp = "\uf128";
inline constexpr const char* kLock = "\uf023";
inline constexpr const char* kTrash = "\uf1f8";
inline constexpr const char* kWarning = "\uf071";
inline constexpr const char* kInfo = "\uf05a";
inline constexpr const char* kLeftPanel = "\uf1de";
inline constexpr const char* kRightPanel = "\uf0ca";
inline constexpr const char* kLedger = "\uf080";
inline constexpr const char* kPlots = "\uf1fe";
inline constexpr const char* kExplain = "\uf0eb";
inline constexpr const char* kMove = "\uf047";
inline constexpr const char* kVelocity = "\uf124";
inline constexpr const char* kLink = "\uf0c1";
inline constexpr const char* kMagnet = "\uf076";
inline constexpr const char* kEye = "\uf06e";
inline constexpr const char* kBackward = "\uf100";
inline constexpr const char* kForward = "\uf101";
inline constexpr const char* kSave = "\uf019";
inline constexpr const char* kClose = "\uf00d";

}  // namespace carom::icons
