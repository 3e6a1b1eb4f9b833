#pragma once

#include <filesystem>
#include <vector>

/// The desktop's own dialogs, through zenity or kdialog. Each blocks until the user has answered, and gives nothing if
/// they cancel. Each throws InputError if neither program is installed.
namespace soundrose::viewer {

std::vector<std::filesystem::path> ask_for_files();
std::filesystem::path ask_where_to_save(const std::string& name);

}  // namespace soundrose::viewer
