#pragma once

#include <filesystem>

#include "cli/command.hpp"
#include "soundrose/io/directivity_file.hpp"

/// The files and flags that several commands share.
namespace soundrose::cli {

void warn(const Warnings& warnings, std::string_view about = "");

/// A command's files. It remembers what was read, so that no output replaces an input.
class Files {
 public:
  std::string read(const std::filesystem::path& path);
  DataSet read_directivity(const std::string& path, const ColumnNames& columns = {});

  /// "-" is standard output.
  void write(const std::string& path, std::string_view bytes) const;
  void require_writable(const std::string& path) const;

 private:
  std::vector<std::filesystem::path> inputs_;
};

/// A directivity file, and how to read it.
struct DirectivityInput {
  std::string path;
  std::string pattern;
  ColumnNames columns;
  bool mirror = false;

  void declare(Command& command);

  /// The chosen pattern, or all of them.
  std::vector<Pattern> load(Files& files) const;
};

}  // namespace soundrose::cli
