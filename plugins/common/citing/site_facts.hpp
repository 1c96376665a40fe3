// All that the counting knows about particular sites.
#pragma once

#include <array>
#include <string_view>

namespace sounding::citing {

/// Prefixes of a host that serve the same pages as the host without them.
inline constexpr auto mirror_prefixes = std::to_array<std::string_view>({"www.", "m.", "wap."});

/// Publishing platforms that their registered domain would lump together with a portal.
inline constexpr auto separate_sites = std::to_array<std::string_view>({
    "baijiahao.baidu.com",
    "baike.baidu.com",
    "mp.weixin.qq.com",
    "tieba.baidu.com",
    "zhidao.baidu.com",
});

/// Query parameters that tell how a reader came, not which page it is. `*` ends a prefix.
struct Tracking {
  std::string_view domain;  ///< Empty for every site.
  std::string_view parameters;
};

inline constexpr auto tracking = std::to_array<Tracking>({
    {"", "utm_* gclid dclid gbraid wbraid srsltid fbclid igshid msclkid yclid mc_cid mc_eid"},
    {"", "spm scm bd_vid share_source share_medium share_token"},
    {"autohome.com.cn", "from isfrom pvareaid"},
    {"baijiahao.baidu.com", "wfr for"},
    {"bilibili.com", "spm_id_from vd_source"},
    {"mp.weixin.qq.com", "chksm scene srcid mpshare sharer_*"},
    {"news18a.com", "ina_from"},
    {"xiaohongshu.com", "xsec_*"},
    {"youtube.com", "si feature"},
});

/// Redirects that hide the page, and whose source has the real domain as its title.
inline constexpr auto titled_redirects = std::to_array<std::string_view>({
    "vertexaisearch.cloud.google.com/grounding-api-redirect/",  // Gemini
});

}  // namespace sounding::citing
