#pragma once

#include "core/io/files.hpp"

namespace carom {

/// One student's files, in a folder that was downloaded or put together by hand.
struct HandIn {
  struct File {
    FilePath source;  ///< a file, or a folder whose contents are meant
    FilePath name;    ///< as the student had it; empty for a folder
  };

  enum class Naming : unsigned char { ByHand, Canvas, AnonymousCanvas, Moodle };

  Naming naming = Naming::ByHand;
  std::string name;    ///< as the download has it: a login, a full name, an address or a group's
  std::string number;  ///< Canvas's for the user, or Moodle's for the participant or group
  std::vector<File> files;

  /// One that no other in the folder has.
  std::string label() const;
};

/// Each folder is one student's, and so are the files that Canvas or Moodle names alike, and any
/// other file. Throws InputError if there are none.
std::vector<HandIn> hand_ins_of(const FilePath& folder);

}  // namespace carom
